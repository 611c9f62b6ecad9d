"""One screen's side of a table: what it has been sent, and what it is owed.

States are never queued. The next one is made when the screen can take it, so one that reads slowly
skips some, and one that has stopped costs the table neither time nor memory.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import cast

from pydantic_core import to_json

from rummy5000.ports.logs import Json
from rummy5000.protocol.messages import TRY_AGAIN, Outgoing, Update
from rummy5000.table.present import prompts
from rummy5000.table.present.cover import Look, is_covered
from rummy5000.table.present.scene import Scene, events_for, sole_seat
from rummy5000.words import Language, Text, render, t

MAX_WAITING = 200


@dataclass(eq=False)
class Reader:
    """`wake` tells the host to call `take`, and `close` to hang up with that close code."""

    visitor: str
    language: Language
    wake: Callable[[], None]
    close: Callable[[int], None]
    legal: bool = False
    _waiting: list[Outgoing] = field(default_factory=list, init=False)
    _shown: Scene | None = field(default=None, init=False)
    _state: Json = field(default_factory=dict, init=False)
    _look: Look | None = field(default=None, init=False)
    _look_is_new: bool = field(default=False, init=False)

    def show_cards(self, look: Look | None) -> None:
        """On a shared device, lift the cover from one seat's cards, or put it back."""
        self._look, self._look_is_new = look, True

    def reply(self, message: Outgoing) -> None:
        """Send this after the state as it is now."""
        if len(self._waiting) >= MAX_WAITING:
            self.close(TRY_AGAIN)
        else:
            self._waiting.append(message)
            self.wake()

    def mention(self, message: Outgoing) -> None:
        """Send this unless the reader is behind. It is not worth losing a socket over."""
        if len(self._waiting) < MAX_WAITING // 2:
            self.reply(message)

    def refuse(self, command_id: str | None, code: str, reason: Text) -> None:
        self._shown = None
        self.reply({"type": "refused", "id": command_id, "code": code, "reason": reason})

    def take(self, scene: Scene, now: int) -> list[str]:
        """All that is owed, as JSON in the reader's language."""
        messages, self._waiting = self._waiting, []
        if is_covered(scene.table, self.visitor, self._look):
            self._look, messages = None, [*map(without_cards, messages)]
        texts = [encode(message, self.language) for message in messages]
        update = self._update(scene, now)
        return [update, *texts] if update else texts

    def _update(self, scene: Scene, now: int) -> str | None:
        shown, before, table = self._shown, self._state, scene.table
        if scene is shown and not self._look_is_new:
            return None
        if shown and scene.is_only_news_to(self.visitor, shown):
            self._shown, self._look_is_new = scene, False
            before.update(scene.news)
            return update_for_onlookers(scene, shown.table.happenings, self.language, now)
        state = cast(Json, scene.state_for(self.visitor, self.legal, self._look))
        self._shown, self._state, self._look_is_new = scene, state, False
        if shown is None:
            patch = {**state, "recap": prompts.recap(table, sole_seat(table, self.visitor))}
        else:
            patch = {
                key: value
                for key, value in state.items()
                if value is not before[key] and value != before[key]
            }
        after = shown.table.happenings if shown else None
        return write_update(scene, patch, self.visitor, after, self.language, now)


@lru_cache(maxsize=4)
def update_for_onlookers(scene: Scene, after: int, language: Language, now: int) -> str | None:
    """Written once for all who wait. It is a watcher's, so it can hold no hidden card."""
    return write_update(scene, scene.news, "", after, language, now)


def write_update(
    scene: Scene, patch: Json, visitor: str, after: int | None, language: Language, now: int
) -> str | None:
    """With the events since the one numbered `after`. If that is None, the state is a full one."""
    events = events_for(scene.table, visitor, after)
    if not patch and not events:
        return None
    # Nearly every update has these. The encoder would find them too, but much more slowly.
    if "prompt" in patch:
        patch["prompt"] = render(patch["prompt"], language)
    for event in events:
        event["text"] = render(event["text"], language)
    version, full = scene.table.version, after is None
    update = Update(type="state", full=full, version=version, now=now, state=patch, events=events)
    return encode(update, language)


def encode(message: Outgoing, language: Language) -> str:
    return to_json(message, fallback=lambda text: text.render(language)).decode()


def without_cards(message: Outgoing) -> Outgoing:
    """An answer speaks of a hand. It may have been asked for before the cover came down."""
    if message["type"] != "answer":
        return message
    reason = t("The cards are covered.")
    return {"type": "refused", "id": message["id"], "code": "stale", "reason": reason}
