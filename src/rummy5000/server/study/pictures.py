"""Rounds and findings as JSON, in the shapes that the board draws."""

from rummy5000.coach.review import Findings, Mistake
from rummy5000.coach.rounds import rewound
from rummy5000.engine.core.cards import names_of
from rummy5000.engine.names import describe_event
from rummy5000.engine.round import Round, position_of
from rummy5000.engine.view import View
from rummy5000.records.game_file import GameRecord, Mark, replay
from rummy5000.table.present import sections
from rummy5000.table.present.sections import Json


def film(single: GameRecord, number: int) -> Json:
    """A round with every hand in it: a frame for the deal, and one after each move."""
    game = replay(single)
    [whole], [marks] = game.rounds, game.marks
    names = [player.name for player in single.players]
    round_ = rewound(whole)
    seen = round_.view(None)
    dealt = f"{names[seen.dealer]} dealt."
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


def _frame(round_: Round, seen: View, event: Json) -> Json:
    return {
        "event": event,
        "board": sections.cards_in_play(seen, seen.to_move),
        "melds": [sections.meld(meld) for meld in seen.melds],
        "hands": [names_of(hand.cards()) for hand in position_of(round_).hands],
    }


def _event(seen: View, own: View, name: str, mark: Mark | None) -> Json:
    """`text` and `cards` are as the mover knew them; `public` is the text for everyone else."""
    event, move = own.history[-1], own.history[-1].move
    who = f"A stand-in for {name}" if mark == "stand-in" else name
    text, public = (describe_event(view.history[-1], view, who) for view in (own, seen))
    if mark == "lost-race":
        text = public = f"{name} was beaten to the call."
    if seen.went_out == event.seat:
        text = public = f"{text[:-1]}, and went out."
    elif seen.floating(event.seat) and move.kind in ("meld", "lay"):
        text = public = f"{text[:-1]}, and floats."
    return {
        "kind": move.kind,
        "seat": event.seat,
        "cards": (*move.cards, *event.cards),
        "meld": len(seen.melds) if move.kind == "meld" else move.meld,
        "text": text,
        "public": public,
    }


def findings(number: int, seat: int, found: Findings) -> Json:
    return {
        "round": number,
        "seat": seat,
        "decisions": found.decisions,
        "received": found.luck.received,
        "expected": found.luck.expected,
        "mistakes": [{"round": number, "seat": seat, **_mistake(m)} for m in found.mistakes],
    }


def _mistake(mistake: Mistake) -> Json:
    better = mistake.better.moves
    return {
        "at": mistake.at,
        "cost": mistake.cost,
        "title": mistake.title,
        "reason": mistake.reason,
        "played": mistake.played.words,
        "better": mistake.better.words,
        "hint": {
            "cards": [card for move in better for card in move.cards],
            "melds": [move.meld for move in better if move.meld],
            "depth": better[0].count,
            "stock": better[0].kind == "draw",
        },
        "hand": mistake.hand,
        "pile": mistake.pile,
        "melds": [sections.meld(meld) for meld in mistake.melds],
        "wild_ranks": mistake.wild_ranks,
    }
