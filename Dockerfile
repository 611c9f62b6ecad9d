FROM debian:trixie-slim AS python
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 \
    && rm -r /var/lib/apt/lists/*

# The C compiler is for the engine. Node is for the pocket edition, and so is micromamba, which
# fetches a compiler for WebAssembly. None of them goes into the image.
FROM python AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc nodejs npm python3-dev python3-venv \
    && python3 -m venv /opt/rummy5000
COPY --from=docker.io/mambaorg/micromamba:2.9.0 /bin/micromamba /usr/local/bin/
WORKDIR /source
COPY . .
RUN /opt/rummy5000/bin/pip install --no-cache-dir --constraint pins.txt '.[postgres]'
RUN /opt/rummy5000/bin/python scripts/pocket_site --compile /opt/pocket

FROM python
COPY --from=build /opt /opt
COPY scripts/container-entry /opt/
RUN useradd --uid 5000 --user-group rummy5000 && install -d -o rummy5000 -m 700 /data
WORKDIR /data
VOLUME /data
ENV PATH=/opt/rummy5000/bin:$PATH \
    RUMMY5000_HOST=0.0.0.0 \
    RUMMY5000_DATABASE=/data/rummy5000.db \
    RUMMY5000_POCKET=/opt/pocket \
    RUMMY5000_JSON_LOGS=1
EXPOSE 5050
HEALTHCHECK CMD ["python", "-c", "import httpx, os; httpx.get(f\"http://127.0.0.1:{os.getenv('RUMMY5000_PORT', 5050)}/healthz\", trust_env=False).raise_for_status()"]
ENTRYPOINT ["sh", "/opt/container-entry"]
CMD ["rummy5000", "serve"]
