"""Reads a position, as it is printed or as a person would type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from rummy5000.engine.core.cards import NAMES, RANKS, tidy
from rummy5000.engine.core.position import NOBODY
from rummy5000.engine.core.terms import terms_for
from rummy5000.engine.deal import full_deck
from rummy5000.engine.errors import MalformedMove, RulesError
from rummy5000.engine.names import card_symbol
from rummy5000.engine.notation.parser import read_card
from rummy5000.engine.rules import STANDARD, Rules
from rummy5000.engine.view import Layout
from rummy5000.records.position.entered import Entered, PositionError, check_cards
from rummy5000.records.position.melds import Laid, read_meld, with_owners
from rummy5000.records.rules_entries import read_entries
from rummy5000.words import Text, t

MAX_LENGTH = 4000  # characters

_NUMBER = r"(\d{1,6})"
_SEAT = r"(?:seat|player) ?(\d{1,2})"
_WORDS = {"ace": "a", "jack": "j", "queen": "q", "king": "k", "joker": "jk"}
_PHASES = {"pickup": "pickup", "pick up": "pickup", "draw": "pickup"}
_PHASES |= {"play": "play", "offer": "offer", "discard": "discard"}


@dataclass
class _Seat:
    cards: list[str]
    size: int
    points: int | None


@dataclass
class _Typed:
    """What the lines say. Seats have the numbers that were typed, which may start from 1."""

    rules: Rules
    wild: list[str] | None = None
    stock: int | None = None
    pile: list[str] = field(default_factory=list)
    melds: list[list[Laid]] = field(default_factory=list)
    seats: dict[int, _Seat] = field(default_factory=dict)
    totals: tuple[int, ...] | None = None
    number: int = 1
    turn: dict[str, Any] = field(default_factory=dict)  # fields of the layout


def read_position(text: str, rules: Rules = STANDARD) -> Entered:
    """`rules` hold unless the text has its own. Raises `PositionError`."""
    if len(text) > MAX_LENGTH:
        raise PositionError(t("A position has at most {most} characters.", most=MAX_LENGTH))
    typed, said = _Typed(rules), set()
    for number, line in _lines(text):
        try:
            subject = _read_line(typed, line)
            if subject and subject in said:
                raise PositionError(t("That has been given already. Keep one of them."))
            said.add(subject)
        except (PositionError, RulesError, MalformedMove) as error:
            reason = t("Line {line}: {reason}", line=str(number), reason=error.message)
            raise PositionError(reason) from None
    try:
        entered = _entered(typed)
    except RulesError as error:
        raise PositionError(error.message) from None
    entered.check()
    if typed.stock not in (None, stock := entered.view.stock):
        reason = t(
            "The cards that are left make a stock of {left}, not {stock}. "
            "Check the counts and the rules, or leave the stock out.",
            left=stock,
            stock=typed.stock,
        )
        raise PositionError(reason)
    return entered


def _lines(text: str) -> Iterator[tuple[int, str]]:
    text = unicodedata.normalize("NFKC", text).replace("\u2212", "-").lower()
    text = re.sub("[\ufeff\u200b-\u200f\ufe0e\ufe0f]", "", text)
    for number, line in enumerate(text.splitlines(), start=1):
        line = re.sub(" ?([=@]) ?", r"\1", " ".join(line.partition("#")[0].split()))
        if not line.startswith(("```", ">>>", "rules")):
            line = re.sub(r"\b(ace|jack|queen|king|joker)s?\b", lambda m: _WORDS[m[1]], line)
            yield from ((number, p) for p in re.split(r"(?=\bstock\b)", line.rstrip(".")) if p)
        elif line.startswith("rules"):
            yield number, line


def _read_line(typed: _Typed, line: str) -> str | None:
    """Returns what the line is about, where only one line may be."""

    def starts(pattern: str) -> re.Match[str] | None:
        return re.match(rf"{pattern}\b[ :=]*(?P<rest>.*)", line)

    if found := starts("wilds?(?: ranks?)?"):
        typed.wild = [rank for word in _split(found["rest"]) if (rank := _rank(word))]
        return "wild"
    if found := starts(rf"stock[ :=]*{_NUMBER}"):
        typed.stock = int(found[1])
        return "stock"
    if found := starts("(?:discard pile|discards|pile)"):
        typed.pile = _cards(found["rest"])
        return "pile"
    if found := starts(r"(?:m|meld ?)\d{0,3}"):
        owner, rest = _take(rf"(?:by |of )?{_SEAT}", found["rest"])
        typed.melds.append(
            [_laid(word, NOBODY if owner is None else owner) for word in _split(rest)]
        )
        return None
    if found := starts(rf"{_SEAT}(?: is)? to (?:move|play)"):
        typed.turn |= {"to_move": int(found[1]), **_turn(found["rest"])}
        return "turn"
    if found := starts(rf"{_SEAT} is out[;, ]*to play"):
        typed.turn |= {"went_out": int(found[1]), "last_turns": _numbers(found["rest"])}
        return "out"
    if found := starts(rf"(?:{_SEAT}|(?:my )?hand|me)"):
        typed.seats[seat := int(found[1] or 0)] = _seat(found["rest"])
        return f"seat {seat}"
    if found := starts("totals"):
        typed.totals = _numbers(re.sub(r"(?<=\d),(?=\d{3}\b)", "", found["rest"]))
        return "totals"
    if found := starts(rf"round[ :=]*{_NUMBER}"):
        typed.number = max(1, int(found[1]))
        return "round"
    if found := starts("rules"):
        words = (word.rstrip(",;").rpartition("=") for word in found["rest"].split())
        typed.rules = read_entries((key or "preset", value) for key, _, value in words).rules
        return "rules"
    if line == "over":
        raise PositionError(t("That round is over, so there is nothing to decide."))
    raise PositionError(_not_understood(line, "seat 1: 5 in hand"))


def _not_understood(words: str, example: str) -> Text:
    shown = repr(words[:30])
    return t("{words} is not understood. An example is “{example}”.", words=shown, example=example)


def _take(pattern: str, text: str) -> tuple[int | None, str]:
    """The number that the pattern finds, and the text without it."""
    found = re.search(pattern, text)
    return (int(found[1]), text.replace(found[0], " ", 1)) if found else (None, text)


def _split(text: str) -> list[str]:
    words = re.findall(r"[^\s,;:()+]+", re.sub(r"\b(?:no cards|none|empty|nothing)\b", " ", text))
    return [word for word in words if word not in ("and", "with", "-")]


def _numbers(text: str) -> tuple[int, ...]:
    if not all(re.fullmatch(r"-?\d{1,6}", word) for word in _split(text)):
        raise PositionError(_not_understood(text, "totals: 1200 950"))
    return tuple(map(int, _split(text)))


def _card(word: str) -> str:
    return NAMES[read_card(word)]


def _cards(text: str) -> list[str]:
    return [_card(word) for word in _split(text)]


def _rank(word: str) -> str | None:
    """Of "7", "7s", or the card that was turned up. A joker makes no rank wild."""
    if (rank := tidy(re.sub("['’]s$", "", word))) in RANKS:
        return rank
    return None if _card(word) == "JK" else _card(word)[:-1]


def _laid(word: str, owner: int) -> Laid:
    own, word = _take(r"@(\d{1,2})$", word)
    card, equals, role = word.strip().partition("=")
    return _card(card), equals + role, owner if own is None else own


def _seat(text: str) -> _Seat:
    points, text = _take(rf"\b{_NUMBER} (?:points? )?(?:on (?:the )?table|points?)", text)
    size, text = _take(r"\b(\d{1,3})(?: cards?)?(?: in hand)?(?=$|[ ,;:(])", text)
    cards = _cards(text)
    if size is not None and size < len(cards):
        raise PositionError(t("That names more cards than the hand holds."))
    return _Seat(cards, len(cards) if size is None else size, points)


def _turn(text: str) -> dict[str, Any]:
    turn: dict[str, Any] = {}
    for part in filter(None, re.split(r" ?[,;] ?(?=[a-z]{3})", text)):
        if part in _PHASES:
            turn["phase"] = _PHASES[part]
        elif found := re.fullmatch("must meld (.+)", part):
            turn["debts"] = tuple(_cards(found[1]))
        elif found := re.fullmatch(r"just took (\S+)", part):
            turn["banned"] = _card(found[1])
        elif found := re.fullmatch(r"stole from m([1-9]\d?)", part):
            turn["closed"] = (*turn.get("closed", ()), int(found[1]))
        elif found := re.fullmatch(f"from {_SEAT}", part):
            turn["discarder"] = int(found[1])
        elif part in ("was floating", "stalled"):
            turn["stalled" if part == "stalled" else "began_floating"] = True
        else:
            raise PositionError(_not_understood(part, "seat 0 to move: play, must meld 8H"))
    return turn


def _entered(typed: _Typed) -> Entered:
    rules, players = typed.rules, len(typed.seats)
    if typed.wild is None:
        raise PositionError(t("Say which rank is wild."))
    turned = [rank for rank in dict.fromkeys(typed.wild) if rank not in rules.always_wild]
    if len(turned) > 1:
        raise PositionError(t("Under these rules, the deal makes only one rank wild."))
    wild_ranks = (*turned, *rules.always_wild)
    terms = terms_for(rules, rules.packs_for(players), wild_ranks)
    if typed.totals is not None and len(typed.totals) != players:
        raise PositionError(
            t("There must be one total for each of the {count} players.", count=players)
        )

    first = min(*typed.seats, 1)

    def seat(number: int) -> int:
        if number not in typed.seats:
            raise PositionError(t("Say how many cards seat {seat} holds.", seat=str(number)))
        return number - first

    seats = [typed.seats[first + seat(first + each)] for each in range(players)]
    turn: dict[str, Any] = {
        key: seat(value) if key in ("to_move", "discarder", "went_out") else value
        for key, value in typed.turn.items()
    }
    turn["last_turns"] = tuple(map(seat, turn.get("last_turns", ())))
    listed = (at for at, each in enumerate(seats) if 0 < each.size == len(each.cards))
    mover = turn.setdefault("to_move", next(listed, 0))
    if len(seats[mover].cards) < seats[mover].size:
        raise PositionError(t("Name every card in the hand that is to move."))

    melds = [
        read_meld(number, [(c, role, o if o == NOBODY else seat(o)) for c, role, o in laid], terms)
        for number, laid in enumerate(typed.melds, start=1)
    ]
    if sum(map(len, typed.melds)) > len(deck := full_deck(rules, players)):
        # Before the search for their owners, which takes a while for each card.
        check_cards((card for laid in typed.melds for card, _, _ in laid), Counter(deck))
    melds = with_owners(melds, [each.points for each in seats], mover + 1)
    scored = [sum(c.points for m in melds for c in m.cards if c.owner == s) for s in range(players)]
    layout = Layout(
        wild_ranks,
        tuple(melds),
        tuple(typed.pile),
        tuple(tuple(each.cards) for each in seats),
        tuple(each.size for each in seats),
        tuple(scored[at] if each.points is None else each.points for at, each in enumerate(seats)),
        **turn,
    )
    layout, private = _as_others_see_it(_with_its_turn(layout))
    return Entered(layout, private, rules, typed.totals, typed.number)


def _with_its_turn(layout: Layout) -> Layout:
    """Adds what goes without saying, and drops what cannot hold in its phase."""
    mover, players = layout.to_move, len(layout.known)
    before = (mover - 1) % players if layout.discarder is None else layout.discarder
    playing = layout.phase == "play"
    return replace(
        layout,
        discarder=before if layout.phase == "offer" else None,
        banned=layout.banned if playing else None,
        closed=tuple(n for n in layout.closed if playing and n <= len(layout.melds)),
        began_floating=(playing and layout.began_floating)
        or (layout.phase == "pickup" and not layout.hand_sizes[mover]),
    )


def _as_others_see_it(layout: Layout) -> tuple[Layout, tuple[str, ...]]:
    """Of the mover's cards, the others know only those that have just been picked up."""
    hand = Counter(layout.known[layout.to_move])
    public = Counter(layout.debts) | Counter([layout.banned] if layout.banned else [])
    for card in public - hand:
        raise PositionError(t("The {card} is not in that hand.", card=card_symbol(card)), card)
    known = list(layout.known)
    known[layout.to_move] = tuple(public.elements())
    return replace(layout, known=tuple(known)), tuple((hand - public).elements())
