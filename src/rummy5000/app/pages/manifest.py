"""What a phone needs to put the game on its home screen."""

import json

from rummy5000.words import Language, t


def manifest(language: Language, root: str = "/", static: str = "/static/") -> str:
    description = t("The family card game of wild cards, deep pickups and a race to 5,000.")
    maskable, png = f"{static}img/icon-maskable.png", {"type": "image/png"}
    return json.dumps(
        {
            "name": "5000 Rummy",
            "short_name": "5000 Rummy",
            "description": description.render(language),
            "lang": language.code,
            "start_url": root,
            "scope": root,
            "display": "standalone",
            "background_color": "#10553d",
            "theme_color": "#10553d",
            "icons": [
                {"src": f"{static}img/icon.svg", "sizes": "any", "type": "image/svg+xml"},
                {"src": f"{static}img/icon-192.png", "sizes": "192x192", **png},
                {"src": f"{static}img/icon-512.png", "sizes": "512x512", **png},
                {"src": maskable, "sizes": "512x512", "purpose": "maskable", **png},
            ],
        }
    )
