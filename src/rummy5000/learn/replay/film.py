"""A round move by move, in the shapes that the board draws."""

from typing import Any

from rummy5000.coach.rounds import rewound
from rummy5000.engine.core.cards import names_of
from rummy5000.engine.round import Round, position_of
from rummy5000.engine.view import View
from rummy5000.narration.moves import describe_deal, describe_last_move
from rummy5000.records.game_file import GameRecord, Mark, replay
from rummy5000.table.model.names import YOU, shown_name
from rummy5000.table.present import sections
from rummy5000.words import Text, t


def film(single: GameRecord, number: int) -> dict[str, Any]:
    """A round with every hand in it: a frame for the deal, and one after each move."""
    game = replay(single)
    [whole], [marks] = game.rounds, game.marks
    names = [player.name for player in single.players_of(single.rounds[0])]
    round_ = rewound(whole)
    seen = round_.view(None)
    dealt = describe_deal(_subject(names[seen.dealer]), number)
    frames = [_frame(round_, seen, {"kind": "note", "seat": seen.dealer, "text": dealt})]
    for (seat, move), mark in zip(whole.moves, marks, strict=True):
        round_.play(move)
        seen = round_.view(None)
        frames.append(_frame(round_, seen, _event(seen, round_.view(seat), names[seat], mark)))
    return {
        "round": {"number": number, **sections.deal(seen)},
        "totals": whole.totals,
        "scores": whole.scores() if whole.over else None,
        "frames": frames,
    }


def _frame(round_: Round, seen: View, event: dict[str, Any]) -> dict[str, Any]:
    return {
        "event": event,
        "board": sections.cards_in_play(seen, seen.to_move),
        "melds": [sections.meld(meld) for meld in seen.melds],
        "hands": [names_of(hand.cards()) for hand in position_of(round_).hands],
    }


def _event(seen: View, own: View, name: str, mark: Mark | None) -> dict[str, Any]:
    """`text` and `cards` are as the mover knew them; `public` is the text for everyone else."""
    event, move = own.history[-1], own.history[-1].move
    who = _subject(name)
    if mark == "stand-in":
        who = t("Your stand-in") if who is None else t("A stand-in for {name}", name=who)
    text, public = describe_last_move(own, who), describe_last_move(seen, who)
    if mark == "lost-race":
        beaten = t("{name} was beaten to the call.", name=who or "")
        text = public = t("You were beaten to the call.") if who is None else beaten
    return {
        "kind": move.kind,
        "seat": event.seat,
        "cards": (*move.cards, *event.cards),
        "meld": len(seen.melds) if move.kind == "meld" else move.meld,
        "text": text,
        "public": public,
    }


def _subject(name: str) -> Text | None:
    """Someone who gave no name is told "You", with the verb to match."""
    return None if name == YOU else shown_name(name)
