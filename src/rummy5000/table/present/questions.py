"""Read-only questions from the seat to move, put to the engine."""

from random import Random

from rummy5000.engine import choices
from rummy5000.engine.round import Round
from rummy5000.narration.moves import describe_move
from rummy5000.protocol import commands
from rummy5000.protocol.messages import Answer, Choices, Pickup, Play, SampledRound
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide.turns import require_turn
from rummy5000.table.model.state import Table
from rummy5000.table.present import sections
from rummy5000.words import in_turn, t


def answer(table: Table, visitor: str, ask: commands.Ask) -> Choices | Pickup:
    _, play = require_turn(table, visitor, ask.at)
    head: Answer = {"type": "answer", "id": ask.id, "at": ask.at}
    if ask.cards is not None and ask.depth is None:
        return about_cards(head, play.round, ask.cards)
    if ask.depth is not None and ask.cards is None:
        return about_depth(head, play.round, ask.depth)
    raise Refusal("malformed", t('A question has either "cards" or "depth".'))


def position(table: Table, visitor: str, ask: commands.AskPosition) -> SampledRound:
    """The unseen cards are dealt afresh from the view, so they tell nothing."""
    seat = table.require_seat(visitor)
    if not table.seats[seat].program or table.is_shared(visitor):
        raise Refusal("not_allowed", t("Only a bot’s own seat can ask for that."))
    if table.phase == "call":
        table.require_position(ask.at, "call")
    else:
        require_turn(table, visitor, ask.at)
    line = Round.sample(table.dealt.round.view(seat), Random(0)).to_text()
    return {"type": "answer", "id": ask.id, "at": ask.at, "position": line}


def about_cards(head: Answer, round_: Round, cards: tuple[str, ...]) -> Choices:
    found = choices.with_cards(round_, cards)
    ready = () if found.plays else choices.ready_melds(round_, cards)
    return {
        **head,
        "plays": [shown(round_, play) for play in found.plays],
        "ready": [shown(round_, play) for play in ready],
        "why_not": found.why_not,
        "discard": str(found.discard) if found.discard else None,
        "discard_why_not": found.discard_why_not,
        "discard_warning": found.discard_warning,
    }


def shown(round_: Round, play: choices.Play) -> Play:
    thieves = None
    if any(card.wild for card in play.picture.cards):
        after = round_.copy()
        for move in play.moves:
            after.play(move)
        thieves = choices.thieves(round_, after, play.meld)
    return {
        "kind": play.kind,
        "meld": play.meld,
        "moves": [str(move) for move in play.moves],
        "picture": sections.meld(play.picture),
        "points": play.points,
        "wild_points": stolen_points(round_, play),
        "floats": play.floats,
        "goes_out": play.goes_out,
        "thieves": thieves,
    }


def stolen_points(round_: Round, play: choices.Play) -> int:
    if play.kind != "steal":
        return 0
    place = play.moves[0].place
    assert place is not None
    return round_.view(None).melds[play.meld - 1].cards[place - 1].points


def about_depth(head: Answer, round_: Round, depth: int) -> Pickup:
    found = choices.with_depth(round_, depth)
    take = None if found.why_not else f"take {depth}"
    sentences = []
    if take:
        trial = round_.copy()
        trial.play(take)
        for move in found.way:
            sentences.append(t("{move}.", move=describe_move(move, trial.view(None))))
            trial.play(move)
    return {
        **head,
        "cards": found.cards,
        "debt": found.debt,
        "move": take,
        "way": [str(move) for move in found.way],
        "melds": sorted({move.meld for move in found.way if move.meld}),
        "way_text": in_turn(*sentences) if sentences else None,
        "why_not": found.why_not,
    }
