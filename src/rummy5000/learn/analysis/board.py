"""What the analysis page is told of a position. Seats count from the one that is to move."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from rummy5000.bots.memory import recall
from rummy5000.coach.odds import discard_risks, helpful_draws
from rummy5000.coach.reasons.differences import explain
from rummy5000.coach.reasons.sentences import draw_odds, in_words
from rummy5000.coach.steps import Step, pointers, steps_from
from rummy5000.engine.core.cards import names_of
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.learn.analysis.ranking import Evaluation, Ranking
from rummy5000.narration.moves import describe_move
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
        begun = _after(start, tried)
    except PositionError as error:
        fault = {"card": error.card, "meld": error.meld, "readings": error.readings}
        return {"detail": error.message, **fault}
    except IllegalMove as error:
        return {"detail": error.message}

    view, moves = entered.view, [move.code for _, move in begun.moves]
    ranking = Ranking(view, for_the_game=entered.totals is not None)
    options = ranking.search.options()
    alike = [each for each in options if each.moves[: len(moves)] == moves]
    own = (alike[0] if alike else ranking.search.option_after(moves)) if moves else None
    options = options[:SHOWN] + ([own] if own and own not in options[:SHOWN] else [])
    found = ranking.evaluate(options, playouts)
    yours = found[options.index(own)] if own else None
    found.sort(key=lambda each: -each.value)

    outlook = recall(view)
    helpful = helpful_draws(outlook)
    return {
        "position": _position(entered, view),
        "options": [
            _option(each, found[0], start, begun if each is yours else start) for each in found
        ],
        "next": [] if _is_done(begun) else _next_moves(begun.view(view.seat)),
        "unseen": Counter(names_of(outlook.unseen.cards())),
        "helpful": helpful,
        "odds": draw_odds(len(helpful), outlook.unseen.size).text,
        "risks": discard_risks(outlook, max(playouts, LEAST_GUESSES)),
    }


def _after(start: Round, tried: Sequence[str]) -> Round:
    round_ = start.copy()
    for text in tried:
        if _is_done(round_):
            raise PositionError(t("The turn ends before the last of those moves."))
        round_.play(text)
    return round_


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


def _option(option: Evaluation, best: Evaluation, start: Round, begun: Round) -> dict[str, Any]:
    """`begun` has had the player's own moves, which stay apart from those that the expert adds."""
    own, view = len(begun.moves), start.view(start.to_move)
    steps = [_step(each, own=True) for each in steps_from(start, option.moves[:own])]
    steps += [_step(each, own=False) for each in steps_from(begun, option.moves[own:])]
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


def _step(step: Step, own: bool) -> dict[str, Any]:
    frame = _frame(step.after)
    if step.moves[0].kind == "draw":
        frame["hand"] = (*step.before.hand, None)
    return {"text": step.words, "own": own, "frame": frame, **pointers(step.moves)}


def _next_moves(view: View) -> list[dict[str, Any]]:
    return [
        {"move": str(move), "text": describe_move(move, view), **pointers([move])}
        for move in view.legal_moves
    ]
