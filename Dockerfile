# The first stage has a C compiler, so the engine is compiled. The last only runs it.
FROM python:3.13 AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/rummy5000 \
    && /opt/rummy5000/bin/pip install --no-cache-dir '.[postgres]'

# The pocket edition is static files, so Node is needed only here.
FROM python:3.13 AS pocket
RUN apt-get update && apt-get install --yes --no-install-recommends nodejs npm
WORKDIR /source
COPY . .
RUN python scripts/pocket_site /opt/pocket

FROM python:3.13-slim
COPY --from=pocket /opt/pocket /opt/pocket
COPY --from=build /opt/rummy5000 /opt/rummy5000
RUN useradd --uid 5000 rummy5000 && install -d -o rummy5000 -m 700 /data
USER 5000
WORKDIR /data
VOLUME /data
ENV PATH=/opt/rummy5000/bin:$PATH \
    RUMMY5000_HOST=0.0.0.0 \
    RUMMY5000_PORT=5050 \
    RUMMY5000_DATABASE=/data/rummy5000.db \
    RUMMY5000_POCKET=/opt/pocket \
    RUMMY5000_JSON_LOGS=1
EXPOSE 5050
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f\"http://127.0.0.1:{os.environ['RUMMY5000_PORT']}/healthz\")"]
CMD ["rummy5000", "serve"]
