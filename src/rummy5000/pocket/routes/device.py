"""Installing the game, and the backup of all that it has saved."""

import json
from datetime import date

from rummy5000.pocket.backup import MOST_MEGABYTES, BadBackup, read_backup, restore, write_backup
from rummy5000.pocket.exchange import Request, Response, download
from rummy5000.pocket.site import Site
from rummy5000.words import t, tn

STATUSES = {BadBackup: 400}


async def page(site: Site, request: Request) -> Response:
    return request.page("pocket/device/device.html", most_megabytes=MOST_MEGABYTES)


async def back_up(site: Site, request: Request) -> Response:
    content = await write_backup(site.store, json.loads(request.body))
    return download(content, f"5000 Rummy {date.today()}.json", "application/json")


async def restore_backup(site: Site, request: Request) -> Response:
    backup = read_backup(request.body)
    count = await restore(site.store, backup)
    await site.reopen()
    said = tn("{count} game was restored.", "{count} games were restored.", count)
    nothing_new = t("This device has every game in that backup already.")
    return request.json({"said": said if count else nothing_new, "settings": backup.settings})
