"""What the server writes to standard error.

No line holds a cookie, an address that was asked for, a client's address or a card. An exception is
logged by its kind and its place in the code, since its message could quote any of those.
"""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any

STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


def fields_of(record: logging.LogRecord) -> dict[str, Any]:
    fields = {name: value for name, value in vars(record).items() if name not in STANDARD_FIELDS}
    if record.exc_info and (error := record.exc_info[1]):
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        frames = traceback.extract_tb(error.__traceback__)
        fields["error"] = type(error).__name__
        fields["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    return fields


def event_of(record: logging.LogRecord) -> str:
    # asyncio follows its first line with the repr of whatever it was running.
    return record.getMessage().strip().partition("\n")[0]


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": event_of(record),
        }
        return json.dumps(line | fields_of(record), default=str)


class PlainLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = fields_of(record)
        stack = "".join(f"\n    {frame}" for frame in fields.pop("stack", ()))
        details = "".join(f" {name}={value}" for name, value in fields.items())
        return f"{self.formatTime(record, '%H:%M:%S')} {event_of(record)}{details}{stack}"


def configure_logging(*, as_json: bool) -> None:
    """JSON lines with every request, for a host; or only what goes wrong, for someone at home."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if as_json else PlainLines())
    # Libraries stay at warnings: below that, uvicorn logs each socket's address.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("rummy5000").setLevel(logging.INFO if as_json else logging.WARNING)
