"""Plays a record through the engine, checking all that it claims."""

from dataclasses import dataclass

from rummy5000 import Game, IllegalMove, Round
from rummy5000.engine.deal import cut
from rummy5000.engine.outcome import leader
from rummy5000.engine.rules import MIN_PLAYERS
from rummy5000.records.game_file.commitment import commit_to_deck
from rummy5000.records.game_file.lines import excerpt
from rummy5000.records.game_file.record import (
    GameFileError,
    GameRecord,
    Mark,
    MoveRecord,
    RoundRecord,
)
from rummy5000.words import reason_of, t


@dataclass(frozen=True)
class Replay:
    """A checked game, with the engine standing where the record ends.

    `marks[r][i]` is the mark of `rounds[r].moves[i]`. It can be longer than the record's list of
    moves, since the engine plays a long meld as several.
    """

    record: GameRecord
    game: Game
    marks: tuple[tuple[Mark | None, ...], ...]

    @property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(self.game.rounds)

    @property
    def totals(self) -> tuple[int, ...]:
        """The starting totals and every finished round."""
        if not self.record.rounds:
            return self.record.starting_totals or (0,) * len(self.record.players)
        return tuple(self.game.totals)

    @property
    def over(self) -> bool:
        return self.game.over or self.record.agreed_finish

    @property
    def winner(self) -> int | None:
        """None while the game goes on, and where it was agreed to finish with the lead shared."""
        return leader(self.totals) if self.record.agreed_finish else self.game.winner


def replay(record: GameRecord) -> Replay:
    """Check dealers, decks, hashes, moves and scores. Raises `GameFileError` at the first fault."""
    players, totals = len(record.players), record.starting_totals
    if players and not record.rounds:
        try:
            record.rules.packs_for(players)
        except ValueError:  # a lobby, whose seats or rules have yet to change
            players, totals = MIN_PLAYERS, None
    try:
        dealer = record.rounds[0].dealer if record.rounds else None
        game = Game(players=players, dealer=dealer, rules=record.rules, totals=totals)
    except ValueError as error:
        raise GameFileError(reason_of(error), record.players_line or 1) from None

    marks: list[tuple[Mark | None, ...]] = []
    for number, written in enumerate(record.rounds, start=1):
        if game.round and not game.round.over:
            cause = t(
                "round {number} is dealt, but round {previous} is not over",
                number=number,
                previous=number - 1,
            )
            raise written.error(cause, "dealer")
        round_ = _deal(game, written)
        marks.append(_play_all(round_, written.moves))
        _check_scores(round_, written)
    return Replay(record, game, tuple(marks))


def _deal(game: Game, written: RoundRecord) -> Round:
    if game.over:
        raise written.error(t("the game was won before this round"), "dealer")
    try:
        round_ = game.deal(written.deck)
    except ValueError as error:
        raise written.error(reason_of(error), "deck") from None
    if (seat := written.dealer) != (dealer := round_.dealer):
        cause = t("the deal passes to seat {dealer}, not seat {seat}", dealer=dealer, seat=seat)
        raise written.error(cause, "dealer")
    if commitment := written.commitment:
        uncut = cut(written.deck, len(written.deck) - commitment.cut)
        if commit_to_deck(uncut, commitment.salt) != commitment.hash:
            cause = t("this deck, salt and cut do not give the hash published before the cut")
            raise written.error(cause, "hash")
    return round_


def _play_all(round_: Round, moves: tuple[MoveRecord, ...]) -> tuple[Mark | None, ...]:
    """Play a round's lines, and return a mark for each move that the engine made of them."""
    marks: list[Mark | None] = []
    for written in moves:
        _play(round_, written)
        is_meld = "meld" in written.move.lower()
        marks += [written.mark] * (len(round_.moves) - len(marks) if is_meld else 1)
    return tuple(marks)


def _play(round_: Round, written: MoveRecord) -> None:
    if round_.over:
        raise GameFileError(t("the round is over before this move"), written.line)
    if written.seat != round_.to_move:
        due, seat = str(round_.to_move), written.seat
        to_call = t("seat {due} is to call or pass, not seat {seat}", due=due, seat=seat)
        to_move = t("seat {due} is to move, not seat {seat}", due=due, seat=seat)
        raise GameFileError(to_call if round_.offered else to_move, written.line)
    if written.mark == "lost-race" and not (round_.offered and written.move.lower() == "pass"):
        raise GameFileError(t("only a pass of a “Rummy!” call can be a lost race"), written.line)
    try:
        round_.play(written.move)
    except IllegalMove as error:
        raise GameFileError(
            t("{move}: {reason}", move=excerpt(written.move), reason=reason_of(error)), written.line
        ) from None


def _check_scores(round_: Round, written: RoundRecord) -> None:
    if written.scores is None:
        return
    if not round_.over:
        raise written.error(t("this round has scores, but its moves stop early"), "scores")
    if tuple(round_.scores()) != written.scores:
        found = " ".join(map(str, round_.scores()))
        raise written.error(t("the moves of this round score {scores}", scores=found), "scores")
