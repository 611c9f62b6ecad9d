"""Whose turn it is and what to do next, in words, for one seat or for a watcher."""

from rummy5000.engine.names import card_symbol, listed
from rummy5000.engine.rules import MIN_PLAYERS
from rummy5000.engine.view import View
from rummy5000.table.decide import calls, dealing
from rummy5000.table.model.state import Moment, Table
from rummy5000.words import Text, t


def prompt(table: Table, seat: int | None, turn: View | None, moment: Moment) -> str:
    """`turn` is the seat's view if it is their move, and otherwise None."""
    match table.phase:
        case "lobby":
            return in_lobby(table, seat, moment)
        case "cut":
            assert table.cutter is not None
            if seat == table.cutter:
                return "Your cut."
            return f"{table.name(table.cutter)} is cutting the deck."
        case "play":
            return own_turn(turn) if turn else other_turn(table, seat, moment)
        case "call":
            return in_window(table, seat)
        case "result":
            waiting = [table.name(other) for other in dealing.not_ready(table, moment)]
            if seat in table.ready and waiting:
                return f"Waiting for {listed(waiting)}."
            return round_ending(table, seat)
        case "over":
            return game_ending(table, seat)


def in_lobby(table: Table, seat: int | None, moment: Moment) -> str:
    if seat is None:
        return "Type your name to take a seat."
    host = table.seat_of(table.host(moment))
    assert host is not None
    if seat != host:
        return f"Waiting for {table.name(host)} to deal."
    if len(table.seats) < MIN_PLAYERS:
        return "Share the link, or add a bot."
    return "Deal when everyone is here."


def own_turn(view: View) -> str:
    if view.phase == "pickup":
        return own_pickup(view)
    if view.debts:
        owed = [
            "a wild" if view.is_wild(card) else f"the {card_symbol(card)}" for card in view.debts
        ]
        return f"Put {listed(owed)} on the table before you discard."
    kinds = {move.kind for move in view.legal_moves}
    if "discard" not in kinds:
        return "That card fits a meld, so you must play it."
    discard = "discard it to go out" if len(view.hand) == 1 else "discard to end your turn"
    if kinds == {"discard"}:
        return f"{discard.capitalize()}."
    return f"Play {'your card' if len(view.hand) == 1 else 'what you like'}, or {discard}."


def own_pickup(view: View) -> str:
    may_take = any(move.kind == "take" for move in view.legal_moves)
    if not view.stock:
        return f"The stock is empty: {'take from the pile, or pass' if may_take else 'pass'}."
    if not view.hand:
        return "Your turn. You are floating, so draw a card."
    return f"Your turn: draw a card{', or take from the pile' if may_take else ''}."


def other_turn(table: Table, seat: int | None, moment: Moment) -> str:
    assert table.turn is not None
    name = table.name(table.turn)
    if table.bot_has_turn() and not table.seats[table.turn].bot:
        return f"A bot is playing for {'you' if seat == table.turn else name}."
    if table.is_away(table.turn, moment):
        return f"It is {name}’s turn, but {name} is away."
    return f"{name}’s turn."


def in_window(table: Table, seat: int | None) -> str:
    _, window = calls.open_window(table)
    card, answer = card_symbol(window.card), window.answer_of(seat)
    if window.calls == "sharp":
        who = "You" if seat == window.discarder else table.name(window.discarder)
        return f"{who} discarded the {card}."
    if seat in calls.unanswered(table, bots=False):
        return f"The {card} fits a meld. Call “Rummy!”, or pass."
    if answer is None:
        return f"The {card} fits a meld, so it can be called."
    return f"You {'passed' if answer == calls.PASS else 'called'}. Waiting for the others."


def round_ending(table: Table, seat: int | None) -> str:
    assert table.play is not None
    went_out = table.play.seen.went_out
    if went_out is None:
        return "The stock ran out, and nobody went out."
    return f"{'You' if went_out == seat else table.name(went_out)} went out."


def game_ending(table: Table, seat: int | None) -> str:
    winner, best = table.winner, max(table.totals)
    if winner is None:
        leaders = [table.name(other) for other, total in enumerate(table.totals) if total == best]
        return f"{listed(leaders)} tie on {best:,}."
    return f"{'You win' if winner == seat else f'{table.name(winner)} wins'} with {best:,}."


def recap(table: Table, seat: int | None) -> list[str]:
    """Where the game stands, for someone who has been away."""
    if table.shuffle is None:
        return []
    by_total = sorted(enumerate(table.totals), key=lambda pair: -pair[1])
    totals = [f"{'you' if n == seat else table.name(n)} {total:,}" for n, total in by_total]
    sentences = [
        f"Round {table.shuffle.number} of a game to {table.rules.target:,}.",
        f"Totals: {', '.join(totals)}.",
    ]
    if table.feed:
        last = table.feed[-1]
        sentences.append(last.own_text if last.own_text and last.seat == seat else last.text)
    return sentences


def nudge(table: Table, seat: int) -> Text:
    return t("A gentle nudge from {name}: the table is waiting for you.", name=table.name(seat))
