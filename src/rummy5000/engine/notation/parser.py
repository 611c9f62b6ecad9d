"""Reading moves as people type them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import JOKER, NAMES, NO_CARD, RANKS, of_rank, parse_card, tidy
from rummy5000.engine.core.moves import CALL, DISCARD, ENDS, HIGH, LAY, LOW, MELD, STEAL, TAKE
from rummy5000.engine.core.position import Position
from rummy5000.engine.errors import AmbiguousMove, IllegalMove, MalformedMove
from rummy5000.engine.names import card_symbol
from rummy5000.engine.notation.readings import ANYTHING, Reading, meld_readings, roles_of, try_moves
from rummy5000.engine.notation.refusals import cannot_play, not_a_meld
from rummy5000.words import Message, in_turn, listed, t

LONGEST_MOVE = 400  # characters
_READINGS_SHOWN = 8
_LARGEST_FIELD = 255  # a move's fields are bytes; no pile, table or meld is this large

_NUMBER = r"0*([1-9][0-9]*)"
_ON_MELD = rf"m{_NUMBER}(?: (low|high))?"
# What may follow each verb, and an example or two.
_FORMS = {
    "draw": ("", "draw"),
    "take": (_NUMBER, "take 3"),
    "meld": (r"(.+)", "meld 8H 8D 8S"),
    "lay": (rf"(\S+) {_ON_MELD}", "lay 8C m1", "lay 7H m2 high"),
    "steal": (rf"(\S+) m{_NUMBER}(?:\.{_NUMBER})?", "steal 5H m2", "steal 5H m2.2"),
    "discard": (r"(\S+)", "discard 9C"),
    "rummy": (_ON_MELD, "rummy m1", "rummy m2 high"),
    "pass": ("", "pass"),
}


def read_move(position: Position, text: str) -> list[int]:
    """The legal move that the text means. A long meld is several moves."""
    kind, parts = _split(text)
    if kind == MELD:
        return _read_meld(position, parts[0].split())
    readings = _readings(position, kind, parts)
    return _only_legal(position, {moves.move_text(move): [move] for move in readings})


def _malformed(reason: Message) -> MalformedMove:
    return MalformedMove("malformed", reason)


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[int, Sequence[str]]:
    if len(text) > LONGEST_MOVE:
        raise _malformed(
            t("That is too long for a move: the limit is {most} characters.", most=LONGEST_MOVE)
        )
    verb, _, rest = " ".join(text.lower().replace(",", " ").split()).partition(" ")
    verb = "rummy" if verb == "rummy!" else verb
    if verb not in _FORMS:
        wrong = t("{word} is not a move.", word=repr(verb[:20]))
        right = t("A move starts with one of: {words}.", words=listed(_FORMS, ""))
        raise _malformed(in_turn(wrong, right) if verb else right)
    pattern, one, *more = _FORMS[verb]
    match = re.fullmatch(pattern, re.sub(" ?= ?", "=", rest))
    if match is None:
        example = t("{one}, or {another}", one=one, another=more[0]) if more else one
        raise _malformed(t("Write that move like this: {example}.", example=example))
    return moves.KINDS.index(verb), match.groups("")


def read_card(word: str) -> int:
    if (card := parse_card(word)) == NO_CARD:
        reason = t(
            "{word} is not a card. Cards are written like AS, 7D, 10H or JK.", word=repr(word[:20])
        )
        raise _malformed(reason)
    return card


def _number(word: str) -> int:
    return min(int(word), _LARGEST_FIELD)


def _readings(position: Position, kind: int, parts: Sequence[str]) -> list[int]:
    if kind == TAKE:
        return [moves.take(_number(parts[0]))]
    if kind == DISCARD:
        return [moves.discard(read_card(parts[0]))]
    if kind not in (LAY, STEAL, CALL):
        return [kind]
    index, spot = _number(parts[-2]) - 1, parts[-1]
    melds = position.table.melds
    meld = melds[index] if index < len(melds) else None
    if kind == STEAL:
        wilds = [at for at in range(meld.size) if meld.wilds >> at & 1] if meld else []
        places = [_number(spot) - 1] if spot else wilds or [0]
        return [moves.steal(read_card(parts[0]), index, place) for place in places]
    ends = [LOW, HIGH] if meld and meld.is_run and not spot else [ENDS.index(spot)]
    if kind == CALL:
        return [moves.call(index, end) for end in ends]
    return [moves.lay(read_card(parts[0]), index, end) for end in ends]


def _read_meld(position: Position, words: list[str]) -> list[int]:
    cards = [read_card(word.partition("=")[0]) for word in words]
    declared = [_declared(word.partition("=")[2]) if "=" in word else ANYTHING for word in words]
    if error := cannot_play(position, cards):
        raise error
    for card, role in zip(cards, declared, strict=True):
        if role != ANYTHING and not position.terms.is_wild(card):
            symbol = card_symbol(NAMES[card])
            raise IllegalMove(
                "not_wild", t("The {card} is not wild, so it takes no “=”.", card=symbol)
            )

    roles = roles_of(position, cards)
    readings = meld_readings(position, cards, [a & b for a, b in zip(roles, declared, strict=True)])
    if len(cards) < 3 or not (readings or meld_readings(position, cards, roles)):
        raise not_a_meld(position, cards)
    if not readings:
        raise IllegalMove(
            "not_a_meld", t("Those cards make no meld with the wilds standing for that.")
        )
    readings = _as_declared(readings, declared)
    if len(readings) > 1:
        readings = [reading for reading in readings if _is_legal(position, reading)] or readings
    if all(reading.is_run for reading in readings):
        readings = _in_written_order(readings, cards, declared)
    return _only_legal(position, {str(reading): reading.plays(position) for reading in readings})


def _is_legal(position: Position, reading: Reading) -> bool:
    return isinstance(try_moves(position, reading.plays(position)), Position)


def _declared(word: str) -> int:
    """What follows an "=", as a mask: a rank's four cards, or one card."""
    if tidy(word) in RANKS:
        return of_rank(RANKS.index(tidy(word)) + 1)
    card = parse_card(word)
    if card in (NO_CARD, JOKER):
        raise _malformed(t("After “=” comes a rank in a set (7S=8), or a card in a run (7S=5H)."))
    return 1 << card


def _as_declared(readings: list[Reading], declared: list[int]) -> list[Reading]:
    """A declared rank points to a set, and a declared card to a run."""
    kinds = {role.bit_count() == 1 for role in declared if role != ANYTHING}
    return [reading for reading in readings if kinds == {reading.is_run}] or readings


def _in_written_order(runs: list[Reading], cards: list[int], declared: list[int]) -> list[Reading]:
    def in_order(run: Reading) -> bool:
        roles = [parse_card(moves.stands_for(run.shape, at)) for at in range(len(cards))]
        as_declared = all(mask >> role & 1 for mask, role in zip(declared, roles, strict=True))
        return as_declared and list(run.cards) == cards

    return [run for run in runs if in_order(run)] or runs


def _only_legal(position: Position, readings: dict[str, list[int]]) -> list[int]:
    outcomes = {text: try_moves(position, plays) for text, plays in readings.items()}
    legal = [text for text, outcome in outcomes.items() if isinstance(outcome, Position)]
    if len(legal) == 1:
        return readings[legal[0]]
    if legal:
        more = len(legal) - _READINGS_SHOWN
        shown = "; ".join(legal[:_READINGS_SHOWN])
        reason = t("That could mean: {moves}. Say which.", moves=shown)
        if more > 0:
            reason = t(
                "That could mean: {moves}; or {more} more. Say which.", moves=shown, more=more
            )
        raise AmbiguousMove("ambiguous", reason, tuple(legal))
    errors = [outcome for outcome in outcomes.values() if isinstance(outcome, IllegalMove)]
    # A reading that fails only rule 15 is the likeliest to be what was meant.
    raise next((error for error in errors if error.code == "cannot_finish"), errors[0])
