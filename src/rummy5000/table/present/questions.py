"""Read-only questions from the seat to move, put to the engine."""

from rummy5000.engine import choices
from rummy5000.engine.names import describe_move
from rummy5000.engine.round import Round
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide.turns import require_turn
from rummy5000.table.model.state import Table
from rummy5000.table.present import sections
from rummy5000.table.present.sections import Json


def answer(table: Table, visitor: str, ask: commands.Ask) -> Json:
    _, play = require_turn(table, visitor, ask.at)
    if ask.cards is not None and ask.depth is None:
        found = about_cards(play.round, ask.cards)
    elif ask.depth is not None and ask.cards is None:
        found = about_depth(play.round, ask.depth)
    else:
        raise Refusal("malformed", 'A question has either "cards" or "depth".')
    return {"type": "answer", "id": ask.id, "at": ask.at, **found}


def about_cards(round_: Round, cards: tuple[str, ...]) -> Json:
    found = choices.with_cards(round_, cards)
    plays = [
        {
            "kind": play.kind,
            "meld": play.meld,
            "moves": [str(move) for move in play.moves],
            "picture": sections.meld(play.picture),
            "points": play.points,
            "floats": play.floats,
            "goes_out": play.goes_out,
        }
        for play in found.plays
    ]
    return {
        "plays": plays,
        "why_not": found.why_not,
        "discard": found.discard and str(found.discard),
        "discard_why_not": found.discard_why_not,
        "discard_warning": found.discard_warning,
    }


def about_depth(round_: Round, depth: int) -> Json:
    found = choices.with_depth(round_, depth)
    take = None if found.why_not else f"take {depth}"
    sentences = []
    if take:
        trial = round_.copy()
        trial.play(take)
        for move in found.way:
            sentences.append(f"{describe_move(move, trial.view(None))}.")
            trial.play(move)
    return {
        "cards": found.cards,
        "debt": found.debt,
        "move": take,
        "way": [str(move) for move in found.way],
        "way_text": " ".join(sentences) or None,
        "why_not": found.why_not,
    }
