"""Reads a game file's text into a record. Whether its moves are legal is `replay`'s question."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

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
from rummy5000.words import listed, reason_of, t

MAX_BYTES = 4_000_000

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

    heading = _Heading()
    rounds: list[_Round] = []
    agreed_finish = False
    for line in lines:
        if line.keyword == "finish":
            _read_finish(line, lines)
            agreed_finish = True
        elif line.keyword == "round":
            rounds.append(_Round(line, len(rounds) + 1, len(heading.players)))
        elif rounds:
            rounds[-1].read(line)
        else:
            heading.read(line)
    return GameRecord(
        players=tuple(heading.players),
        rules=heading.rules(),
        starting_totals=heading.totals(),
        rounds=tuple(round_.record() for round_ in rounds),
        agreed_finish=agreed_finish,
        players_line=heading.players_line,
    )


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


def _read_finish(line: Line, rest: Iterator[Line]) -> None:
    if [word.lower() for word in line.words] != ["agreed"]:
        raise line.error(t("expected 'finish agreed'"))
    if extra := next(rest, None):
        raise extra.error(t("nothing may follow 'finish agreed'"))


def _one_for_each_seat(line: Line, players: int) -> tuple[int, ...]:
    if len(line.words) != players:
        raise line.error(
            t(
                "expected {players} {keyword}, one for each player, found {found}",
                players=players,
                keyword=line.keyword,
                found=len(line.words),
            )
        )
    return tuple(line.integer(word) for word in line.words)


def _seat_and_player(line: Line) -> tuple[str, Player]:
    match line.words:
        case (seat, name):
            return seat, Player(line.text(name))
        case (seat, name, marker, level) if marker.lower() == "bot":
            return seat, Player(line.text(name), line.text(level))
    example = f'{line.keyword} 0 "Ann Lee"'
    raise line.error(t("expected a seat and a quoted name, as in: {example}", example=example))


class _Heading:
    """The lines before the first round."""

    def __init__(self) -> None:
        self.players: list[Player] = []
        self.players_line: int | None = None
        self._rule_lines: dict[str, Line] = {}
        self._totals_line: Line | None = None

    def read(self, line: Line) -> None:
        if line.keyword == "player":
            self._read_player(line)
        elif line.keyword == "rule":
            if len(line.words) < 2:
                raise line.error(t("expected a house rule and its value, as in: rule target 1500"))
            key = line.words[0].lower()
            if self._rule_lines.setdefault(key, line) is not line:
                raise line.error(t("the house rule {text} is given twice", text=excerpt(key)))
        elif line.keyword == "totals":
            if self._totals_line is not None:
                raise line.error(t("the starting totals are given twice"))
            self._totals_line = line
        else:
            raise line.error(
                t(
                    "expected player, rule, totals or round, found {text}",
                    text=excerpt(line.keyword),
                )
            )

    def _read_player(self, line: Line) -> None:
        seat, player = _seat_and_player(line)
        if line.integer(seat) != len(self.players):
            raise line.error(
                t("expected player {seat}: seats count from 0, in order", seat=len(self.players))
            )
        if len(self.players) == MAX_PLAYERS:
            raise line.error(t("the game is for at most {limit} players", limit=MAX_PLAYERS))
        self.players.append(player)
        self.players_line = line.number

    def rules(self) -> Rules:
        keys = {key: _rule_value(line) for key, line in self._rule_lines.items()}
        try:
            return Rules(**keys)
        except RulesError as error:
            line = self._rule_lines.get(error.key or "")
            raise GameFileError(reason_of(error), line.number if line else None) from None

    def totals(self) -> tuple[int, ...] | None:
        if self._totals_line is None:
            return None
        return _one_for_each_seat(self._totals_line, len(self.players))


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


class _Round:
    """The lines from one `round` to the next."""

    def __init__(self, line: Line, number: int, players: int) -> None:
        if line.integer(line.only_word(f"round {number}")) != number:
            raise line.error(
                t("expected round {number}: rounds count from 1, in order", number=number)
            )
        self._start = line
        self._players = players
        self._fields: dict[str, Line] = {}
        self._deck: list[str] = []
        self._deck_line: int | None = None
        self._moves: list[MoveRecord] = []
        self._played_by: dict[int, Player] = {}

    def read(self, line: Line) -> None:
        if line.keyword[0].isdigit():
            self._read_move(line)
        elif line.keyword == "deck":
            self._read_deck(line)
        elif line.keyword == "played-by":
            self._read_played_by(line)
        elif line.keyword in ("dealer", "scores", *_COMMITMENT_KEYWORDS):
            if self._fields.setdefault(line.keyword, line) is not line:
                raise line.error(t("this round already has a {keyword} line", keyword=line.keyword))
        elif line.keyword in ("player", "rule", "totals"):
            raise line.error(
                t("a {keyword} line belongs before the first round", keyword=line.keyword)
            )
        else:
            raise line.error(
                t(
                    "expected a seat and a move, as in '0 draw', found {text}",
                    text=excerpt(line.keyword),
                )
            )

    def _read_played_by(self, line: Line) -> None:
        word, player = _seat_and_player(line)
        seat = self._seat(line, word)
        if seat in self._played_by:
            raise line.error(t("this round already says who played seat {seat}", seat=seat))
        self._played_by[seat] = player

    def _read_deck(self, line: Line) -> None:
        self._deck_line = self._deck_line or line.number
        for word in line.words:
            card = tidy(word)
            if card not in CARD_OF:
                raise line.error(t("{text} is not a card", text=excerpt(word)))
            self._deck.append(card)
        if len(self._deck) > _MOST_CARDS:
            raise line.error(t("a deck has at most {limit} cards", limit=_MOST_CARDS))

    def _read_move(self, line: Line) -> None:
        seat = self._seat(line, line.keyword)
        words = list(line.words)
        mark = None
        if words and words[-1].startswith("("):
            written = words.pop()
            mark = _MARKS.get(written.lower())
            if mark is None:
                raise line.error(
                    t(
                        "expected {marks}, found {text}",
                        marks=listed(_MARKS, "or"),
                        text=excerpt(written),
                    )
                )
        if not words:
            raise line.error(t("expected a move after the seat, as in: {seat} draw", seat=seat))
        self._moves.append(MoveRecord(seat, " ".join(words), mark, line.number))

    def _seat(self, line: Line, word: str) -> int:
        seat = line.integer(word)
        if not 0 <= seat < self._players:
            raise line.error(t("no player line gives seat {seat}", seat=seat))
        return seat

    def record(self) -> RoundRecord:
        dealer = self._fields.get("dealer")
        if dealer is None:
            raise self._start.error(t("this round has no dealer line"))
        if not self._deck:
            raise self._start.error(t("this round has no deck"))
        scores = self._fields.get("scores")
        return RoundRecord(
            dealer=self._seat(dealer, dealer.only_word("dealer 0")),
            deck=tuple(self._deck),
            moves=tuple(self._moves),
            commitment=self._commitment(),
            scores=_one_for_each_seat(scores, self._players) if scores else None,
            played_by=tuple(self._played_by.items()),
            dealer_line=dealer.number,
            deck_line=self._deck_line,
            scores_line=scores.number if scores else None,
        )

    def _commitment(self) -> Commitment | None:
        missing = [keyword for keyword in _COMMITMENT_KEYWORDS if keyword not in self._fields]
        if len(missing) == len(_COMMITMENT_KEYWORDS):
            return None
        if missing:
            raise self._start.error(
                t(
                    "this round has no {keyword} line; salt, hash and cut come together",
                    keyword=missing[0],
                )
            )
        salt, hash_, cut = (self._fields[keyword] for keyword in _COMMITMENT_KEYWORDS)
        place = cut.integer(cut.only_word("cut 17"))
        if not 0 <= place < len(self._deck):
            raise cut.error(
                t(
                    "a cut moves 0 to {most} cards, not {place}",
                    most=len(self._deck) - 1,
                    place=place,
                )
            )
        return Commitment(_hexadecimal(salt), _hexadecimal(hash_), place, hash_.number)


def _hexadecimal(line: Line) -> str:
    digits = line.only_word(f"{line.keyword} 9f86d081…").lower()
    if not re.fullmatch("[0-9a-f]+", digits):
        raise line.error(t("a {keyword} has only the digits 0-9 and a-f", keyword=line.keyword))
    return digits
