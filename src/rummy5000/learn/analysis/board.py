"""What the analysis page is told of a position. Seats count from the one that is to move."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from rummy5000.bots.memory import recall
from rummy5000.coach.odds import discard_risks, helpful_draws
from rummy5000.coach.reasons.differences import explain
from rummy5000.coach.reasons.sentences import draw_odds, in_words
from rummy5000.coach.steps import describe_step, first_step, pointers
from rummy5000.engine.core.cards import names_of
from rummy5000.engine.core.moves import Move
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.learn.analysis.ranking import Evaluation, Ranking
from rummy5000.records.position import Entered, PositionError, read_position
from rummy5000.table.present import sections
from rummy5000.words import t

SHOWN = 6  # options
LEAST_GUESSES = 100  # at the next hand, for a risk in whole percent


def analysis(text: str, tried: Sequence[str], playouts: int) -> dict[str, Any]:
    """A worker's job. `tried` are the player's own moves. What is wrong comes back as `detail`."""
    try:
        entered = read_position(text)
        start = entered.deal(Random(0))
        moves = _own_moves(start.copy(), tried)
    except PositionError as error:
        fault = {"card": error.card, "meld": error.meld, "readings": error.readings}
        return {"detail": error.message, **fault}
    except IllegalMove as error:
        return {"detail": error.message}

    view = entered.view
    ranking = Ranking(view, for_the_game=entered.totals is not None)
    options = ranking.options()
    begun = [each for each in options if each.moves[: len(moves)] == [m.code for m in moves]]
    own = (begun[0] if begun else ranking.after(moves)) if moves else None
    options = options[:SHOWN] + ([own] if own and own not in options[:SHOWN] else [])
    found = ranking.evaluate(options, playouts)
    yours = found[options.index(own)] if own else None
    found.sort(key=lambda each: -each.value)

    outlook = recall(view)
    helpful = helpful_draws(outlook)
    return {
        "position": _position(entered, view),
        "options": [
            _option(each, found[0], start, moves if each is yours else ()) for each in found
        ],
        "next": _next_moves(start, moves),
        "unseen": Counter(names_of(outlook.unseen.cards())),
        "helpful": helpful,
        "odds": draw_odds(len(helpful), outlook.unseen.size).text,
        "risks": discard_risks(outlook, max(playouts, LEAST_GUESSES)),
    }


def _own_moves(round_: Round, tried: Sequence[str]) -> list[Move]:
    for text in tried:
        if _is_done(round_):
            raise PositionError(t("The turn ends before the last of those moves."))
        round_.play(text)
    return [move for _, move in round_.moves]


def _is_done(round_: Round) -> bool:
    """The turn is over, or has come to a draw, whose card nobody knows."""
    history = round_.view(None).history
    going_on = round_.view(None).phase in ("play", "discard")
    return bool(history) and (history[-1].move.kind == "draw" or not going_on)


def _position(entered: Entered, view: View) -> dict[str, Any]:
    seat = entered.layout.to_move
    return {
        **_frame(view),
        "wild_ranks": view.wild_ranks,
        "phase": view.phase,
        "known": _from(seat, entered.layout.known),
        "totals": entered.totals and _from(seat, entered.totals),
        "rules": view.rules.changes(),
        "round": view.round_number,
    }


def _from(seat: int, by_seat: Sequence[object]) -> list[object]:
    return [*by_seat[seat:], *by_seat[:seat]]


def _frame(view: View) -> dict[str, Any]:
    assert view.seat is not None
    melds = [sections.meld(meld) for meld in view.melds]
    for card in (card for meld in melds for card in meld["cards"]):
        card["owner"] = (card["owner"] - view.seat) % view.players
    return {
        "hand": view.hand,
        "pile": view.pile,
        "melds": melds,
        "stock": view.stock,
        "cards": _from(view.seat, view.hand_sizes),
        "points": _from(view.seat, view.points),
    }


def _option(
    option: Evaluation, best: Evaluation, start: Round, own: Sequence[Move]
) -> dict[str, Any]:
    """`own` are the player's moves, if it begins with them. A step has the table after it."""
    round_, view = start.copy(), start.view(start.to_move)
    steps, rest = [], option.moves
    while rest:
        # The player's own moves stay apart from those that the expert adds.
        left = len(own) - len(round_.moves)
        step = first_step(rest[:left] if left > 0 else rest, round_.view(None))
        text = describe_step(step, round_)
        for move in step:
            round_.play(move)
        frame = _frame(round_.view(view.seat))
        if step[0].kind == "draw":
            frame["hand"] = (*view.hand, None)
        steps.append({"text": text, "own": left > 0, "frame": frame, **pointers(step)})
        rest = rest[len(step) :]
    worse = own and not option.is_close_to(best)
    return {
        "key": "; ".join(map(str, option.moves)),
        "steps": steps,
        "value": round(option.value),
        "margin": round(option.margin),
        "cost": round(best.value) - round(option.value),
        "close": option is not best and option.is_close_to(best),
        "goes_out": option.goes_out,
        "wins": option.wins,
        "reason": in_words(explain(view, best.moves, option.moves)) if worse else None,
    }


def _next_moves(start: Round, moves: Sequence[Move]) -> list[dict[str, Any]]:
    round_ = start.copy()
    for move in moves:
        round_.play(move)
    return [
        {"move": str(move), "text": describe_step([move], round_), **pointers([move])}
        for move in (() if _is_done(round_) else round_.legal_moves())
    ]
