"""Installing the game on a device, and the backup of all that it has saved there."""

from rummy5000.app.application import Application, JsonBody
from rummy5000.app.exchange import Request, Response, download
from rummy5000.app.host import Host
from rummy5000.learn.daily import day_at


async def backup_page(request: Request, host: Host) -> Response:
    assert host.backups is not None
    return request.page("pocket/device/device.html", most_megabytes=host.backups.most_megabytes)


async def back_up(host: Host, settings: JsonBody[dict[str, str]]) -> Response:
    assert host.backups is not None
    name = f"5000 Rummy {day_at(host.now())}.json"
    return download(await host.backups.write(settings), name, "application/json")


async def restore(request: Request, host: Host, app: Application) -> Response:
    assert host.backups is not None
    outcome = await host.backups.restore(request.body)
    await app.aclose()  # what is held in memory may be out of date
    return request.json(outcome)
