"""Reads a game file's text into a record. Whether its moves are legal is `replay`'s question."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, get_args

from rummy5000.engine.core.cards import CARD_OF, tidy
from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules import MAX_PLAYERS, Rules
from rummy5000.records.game_file.lines import Line, excerpt, split_lines
from rummy5000.records.game_file.record import (
    FORMAT,
    VERSION,
    Commitment,
    GameFileError,
    GameRecord,
    Mark,
    MoveRecord,
    Player,
    RoundRecord,
)
from rummy5000.records.text import decode_text
from rummy5000.words import listed, t

MAX_BYTES = 4_000_000

Key = TypeVar("Key")

_MOST_CARDS = 500
_MARKS: dict[str, Mark] = {f"({mark})": mark for mark in get_args(Mark)}
_COMMITMENT_KEYWORDS = ("salt", "hash", "cut")


def load_game(path: Path) -> GameRecord:
    """Read the game file at `path`. Raises `OSError` or `GameFileError`."""
    with path.open("rb") as file:
        return read_game(file.read(MAX_BYTES + 1))


def read_game(source: bytes | str) -> GameRecord:
    """Read a game file's contents. Raises `GameFileError`, which has the line and the cause."""
    if len(source) > MAX_BYTES:
        raise GameFileError(
            t("a game file may be at most {limit} MB", limit=MAX_BYTES // 1_000_000)
        )
    text = decode_text(source) if isinstance(source, bytes) else source.removeprefix("\ufeff")
    lines = split_lines(text)
    _check_format(next(lines, None))

    ahead: list[Line] = []

    def part() -> Iterator[Line]:
        """The lines up to the next round or the finish, whose own line is left in `ahead`."""
        for line in lines:
            if line.keyword in ("round", "finish"):
                ahead.append(line)
                return
            yield line

    game, rounds = _heading(part()), list[RoundRecord]()
    while ahead and ahead[0].keyword == "round":
        rounds.append(_round(ahead.pop(), part(), len(rounds) + 1, len(game.players)))
    if ahead and [word.lower() for word in ahead[0].words] != ["agreed"]:
        raise ahead[0].error(t("expected 'finish agreed'"))
    for extra in lines:
        raise extra.error(t("nothing may follow 'finish agreed'"))
    return replace(game, rounds=tuple(rounds), agreed_finish=bool(ahead))


def _check_format(line: Line | None) -> None:
    if line is None:
        raise GameFileError(t("the file is empty"), 1)
    *name, version = (line.keyword, *line.words)
    first = f"{FORMAT} 1"
    if " ".join(name).lower() != FORMAT:
        raise line.error(t("this is no game file: one starts with '{line}'", line=first))
    if line.integer(version) > VERSION:
        raise line.error(
            t("the file is in version {version} of the format; upgrade rummy5000", version=version)
        )
    if line.integer(version) < 1:
        raise line.error(t("the format has no version {version}", version=version))


def _note_once(seen: dict[Key, Line], key: Key, line: Line) -> None:
    if (first := seen.setdefault(key, line)) is not line:
        raise line.error(t("this was already given on line {line}", line=str(first.number)))


def _one_for_each_seat(line: Line | None, players: int) -> tuple[int, ...] | None:
    if line is None:
        return None
    if len(line.words) != players:
        cause = t("expected {players} {keyword}, one for each player, found {found}")
        found = len(line.words)
        raise line.error(cause.filled(players=players, keyword=line.keyword, found=found))
    return tuple(map(line.integer, line.words))


def _seat(line: Line, word: str, players: int) -> int:
    seat = line.integer(word)
    if not 0 <= seat < players:
        raise line.error(t("no player line gives seat {seat}", seat=seat))
    return seat


def _seat_and_player(line: Line) -> tuple[str, Player]:
    match line.words:
        case (seat, name):
            return seat, Player(line.text(name))
        case (seat, name, marker, level) if marker.lower() == "bot":
            return seat, Player(line.text(name), line.text(level))
    example = f'{line.keyword} 0 "Ann Lee"'
    raise line.error(t("expected a seat and a quoted name, as in: {example}", example=example))


def _heading(lines: Iterator[Line]) -> GameRecord:
    """The game as it stands before its first round."""
    players: list[Player] = []
    rules: dict[str, Line] = {}
    fields: dict[str, Line] = {}
    for line in lines:
        if line.keyword == "player":
            players.append(_next_player(line, len(players)))
            fields["player"] = line
        elif line.keyword == "rule":
            if len(line.words) < 2:
                raise line.error(t("expected a house rule and its value, as in: rule target 1500"))
            _note_once(rules, line.words[0].lower(), line)
        elif line.keyword == "totals":
            _note_once(fields, "totals", line)
        else:
            text = excerpt(line.keyword)
            raise line.error(t("expected player, rule, totals or round, found {text}", text=text))
    return GameRecord(
        players=tuple(players),
        rules=_rules(rules),
        starting_totals=_one_for_each_seat(fields.get("totals"), len(players)),
        players_line=fields["player"].number if players else None,
    )


def _next_player(line: Line, seat: int) -> Player:
    written, player = _seat_and_player(line)
    if line.integer(written) != seat:
        raise line.error(t("expected player {seat}: seats count from 0, in order", seat=seat))
    if seat == MAX_PLAYERS:
        raise line.error(t("the game is for at most {limit} players", limit=MAX_PLAYERS))
    return player


def _rules(lines: dict[str, Line]) -> Rules:
    try:
        return Rules(**{key: _rule_value(line) for key, line in lines.items()})
    except RulesError as error:
        line = lines.get(error.key or "")
        raise GameFileError(error.message, line.number if line else None) from None


def _rule_value(line: Line) -> Any:
    if line.words[0].lower() == "customs":
        return " ".join(map(line.text, line.words[1:]))
    text = " ".join(line.words[1:]).replace("“", '"').replace("”", '"')
    # Ranks are the only capitals among the values, and the only text in a list.
    text = text.upper() if text.startswith("[") else text.lower()
    if text.count("[") + text.count("{") > 1:
        raise line.error(t("{text} is no value of a house rule", text=excerpt(text)))
    try:
        return json.loads(text)
    except ValueError:
        return text


def _round(start: Line, rest: Iterator[Line], number: int, players: int) -> RoundRecord:
    if start.integer(start.only_word(f"round {number}")) != number:
        cause = t("expected round {number}: rounds count from 1, in order", number=number)
        raise start.error(cause)
    deck: list[str] = []
    moves: list[MoveRecord] = []
    fields: dict[str, Line] = {}
    played_by: dict[int, Line] = {}
    for line in rest:
        if line.keyword[0].isdigit():
            moves.append(_move(line, _seat(line, line.keyword, players)))
        elif line.keyword == "deck":
            fields.setdefault("deck", line)
            deck += (_card(line, word) for word in line.words)
            if len(deck) > _MOST_CARDS:
                raise line.error(t("a deck has at most {limit} cards", limit=_MOST_CARDS))
        elif line.keyword == "played-by":
            _note_once(played_by, _seat(line, _seat_and_player(line)[0], players), line)
        elif line.keyword in ("dealer", "scores", *_COMMITMENT_KEYWORDS):
            _note_once(fields, line.keyword, line)
        elif (keyword := line.keyword) in ("player", "rule", "totals"):
            raise line.error(t("a {keyword} line belongs before the first round", keyword=keyword))
        else:
            cause = t(
                "expected a seat and a move, as in '0 draw', found {text}", text=excerpt(keyword)
            )
            raise line.error(cause)
    dealer, scores = fields.get("dealer"), fields.get("scores")
    if dealer is None:
        raise start.error(t("this round has no dealer line"))
    if not deck:
        raise start.error(t("this round has no deck"))
    return RoundRecord(
        dealer=_seat(dealer, dealer.only_word("dealer 0"), players),
        deck=tuple(deck),
        moves=tuple(moves),
        commitment=_commitment(start, fields, len(deck)),
        scores=_one_for_each_seat(scores, players),
        played_by=tuple((seat, _seat_and_player(line)[1]) for seat, line in played_by.items()),
        lines={keyword: line.number for keyword, line in fields.items()},
    )


def _card(line: Line, word: str) -> str:
    if (card := tidy(word)) not in CARD_OF:
        raise line.error(t("{text} is not a card", text=excerpt(word)))
    return card


def _move(line: Line, seat: int) -> MoveRecord:
    words, mark = list(line.words), None
    if words and words[-1].startswith("("):
        written = words.pop()
        if (mark := _MARKS.get(written.lower())) is None:
            marks, text = listed(_MARKS, "or"), excerpt(written)
            raise line.error(t("expected {marks}, found {text}", marks=marks, text=text))
    if not words:
        raise line.error(t("expected a move after the seat, as in: {seat} draw", seat=seat))
    return MoveRecord(seat, " ".join(words), mark, line.number)


def _commitment(start: Line, fields: dict[str, Line], cards: int) -> Commitment | None:
    missing = [keyword for keyword in _COMMITMENT_KEYWORDS if keyword not in fields]
    if len(missing) == len(_COMMITMENT_KEYWORDS):
        return None
    for keyword in missing:
        cause = t(
            "this round has no {keyword} line; salt, hash and cut come together", keyword=keyword
        )
        raise start.error(cause)
    salt, hash_, cut = (fields[keyword] for keyword in _COMMITMENT_KEYWORDS)
    place = cut.integer(cut.only_word("cut 17"))
    if not 0 <= place < cards:
        raise cut.error(
            t("a cut moves 0 to {most} cards, not {place}", most=cards - 1, place=place)
        )
    return Commitment(_hexadecimal(salt), _hexadecimal(hash_), place)


def _hexadecimal(line: Line) -> str:
    digits = line.only_word(f"{line.keyword} 9f86d081…").lower()
    if not re.fullmatch("[0-9a-f]+", digits):
        raise line.error(t("a {keyword} has only the digits 0-9 and a-f", keyword=line.keyword))
    return digits
