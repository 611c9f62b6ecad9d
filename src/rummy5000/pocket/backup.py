"""One file that holds all of a device's records."""

import json

from rummy5000.pocket.store import FORMAT, Store, encode
from rummy5000.ports.logs import Json
from rummy5000.words import t, tn

MARK = "rummy5000 pocket backup"
MOST_MEGABYTES = 50


class DeviceBackups:
    most_megabytes = MOST_MEGABYTES

    def __init__(self, store: Store) -> None:
        self._store = store

    async def write(self, settings: dict[str, str]) -> str:
        stored = await self._store.device.read("")
        records = {
            key: json.loads(stored[key]) for key in stored if not key.startswith("snapshot/")
        }
        return encode({"kind": MARK, "format": FORMAT, "settings": settings, "records": records})

    async def restore(self, data: bytes) -> Json:
        from rummy5000.pocket import restoring  # late, since it imports every kind of record

        backup = restoring.read_backup(data)
        count = await restoring.restore(self._store, backup)
        await self._store.load()
        said = tn("{count} game was restored.", "{count} games were restored.", count)
        nothing_new = t("This device has every game in that backup already.")
        return {"said": said if count else nothing_new, "settings": backup.settings}
