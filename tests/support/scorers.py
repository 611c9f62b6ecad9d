"""A visitor who keeps score, over real HTTP."""

import json
import secrets

from websockets.sync.client import connect

from support.players import Player
from support.servers import PATIENCE


class Scorer(Player):
    """`pad` is the path of the scorepad that they last started."""

    pad = None

    def post_json(self, path, body):
        # Encoded here, since httpx refuses some of the text that a browser can send.
        headers = {"Content-Type": "application/json"}
        return self.http.post(self.server.url + path, content=json.dumps(body), headers=headers)

    def start(self, *names, **keys):
        made = self.post_json("/scorepad", {"names": names, **keys})
        assert made.status_code == 201, made.text
        self.pad = made.json()["link"]
        return self

    def change(self, kind, **keys):
        change = {"type": kind, "id": secrets.token_hex(6), **keys}
        return self.post_json(f"{self.pad}/changes", change)

    def score(self, *scores, **keys):
        saved = self.change("add", entry={"kind": "totals", "scores": scores, **keys})
        assert saved.status_code == 200, saved.text
        return saved.json()

    def upload(self, content, **form):
        files = {"file": ("sheet", content)}
        made = self.http.post(f"{self.server.url}/scorepad/import", files=files, data=form)
        self.pad = made.json().get("links", [self.pad])[0]
        return made

    def preview(self, content, **form):
        address = f"{self.server.url}/scorepad/import/preview"
        return self.http.post(address, files={"file": ("sheet", content)}, data=form).text

    def pad_state(self):
        return self.get(f"{self.pad}/state").json()

    def follow_path(self):
        return self.get(f"{self.pad}/share").json()["link"].removeprefix(self.server.url)

    def listen(self, path):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"ws://127.0.0.1:{self.server.port}{path}/ws",
            additional_headers={"Cookie": cookie},
            proxy=None,
            open_timeout=PATIENCE,
        )
