"""The client's scripts, styles and pictures, and the files that are written for each language."""

import mimetypes
import zlib

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from rummy5000 import web
from rummy5000.app.pages.catalogue import catalogue_script
from rummy5000.app.pages.manifest import manifest
from rummy5000.words import language_codes, language_for

# The Windows registry can say otherwise, and a browser then refuses the file.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")
mimetypes.add_type("application/manifest+json", ".webmanifest")


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=web.FOLDER)
        self._written = {"manifest.webmanifest": (manifest, "en")}  # as installed apps know it
        for code in language_codes():
            self._written[f"manifest-{code}.webmanifest"] = manifest, code
            self._written[f"words-{code}.js"] = catalogue_script, code

    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.endswith(web.ASSET_SUFFIXES):
            raise HTTPException(404)
        if path not in self._written:
            return await super().get_response(path, scope)
        write, code = self._written[path]
        content = write(language_for(code)).encode()
        etag = {"ETag": f'"{zlib.crc32(content):08x}"'}
        response = Response(content, media_type=mimetypes.guess_type(path)[0], headers=etag)
        unchanged = self.is_not_modified(response.headers, Headers(scope=scope))
        return NotModifiedResponse(response.headers) if unchanged else response
