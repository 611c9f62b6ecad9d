"""The client's scripts, styles and pictures, and each language's words for those scripts."""

import mimetypes
import zlib

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from rummy5000 import web
from rummy5000.web.catalogue import catalogue_script
from rummy5000.words import language_codes, language_for

# The Windows registry can say otherwise, and a browser then refuses the file.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=web.FOLDER)
        self._catalogues = {f"words-{code}.js": code for code in language_codes()}

    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.endswith(web.ASSET_SUFFIXES):
            raise HTTPException(404)
        if path not in self._catalogues:
            return await super().get_response(path, scope)
        script = catalogue_script(language_for(self._catalogues[path])).encode()
        etag = {"ETag": f'"{zlib.crc32(script):08x}"'}
        response = Response(script, media_type="text/javascript", headers=etag)
        unchanged = self.is_not_modified(response.headers, Headers(scope=scope))
        return NotModifiedResponse(response.headers) if unchanged else response
