"""Whose turn it is and what to do next, in words, for one seat or for a watcher."""

from rummy5000.engine.names import card_symbol
from rummy5000.engine.rules import MIN_PLAYERS
from rummy5000.engine.view import View
from rummy5000.narration.moves import describe_last_turns, describe_round
from rummy5000.table.decide import calls, dealing
from rummy5000.table.model.names import YOU, shown_name
from rummy5000.table.model.state import Moment, Request, Table
from rummy5000.words import Text, in_turn, listed, t

UNDO = {
    "take": t("Put the cards back on the pile"),
    "meld": t("Take back the meld"),
    "lay": t("Take back the lay-off"),
    "steal": t("Take back the steal"),
}


def prompt(table: Table, seat: int | None, turn: View | None, moment: Moment) -> Text:
    """`turn` is the seat's view if it is their move, and otherwise None."""
    match table.phase:
        case "lobby":
            return in_lobby(table, seat, moment)
        case "cut":
            assert table.cutter is not None
            if table.mode.deals_itself:
                return t("The cards are being dealt.")
            if seat == table.cutter:
                return t("Your cut.")
            return t("{name} is cutting the deck.", name=table.name(table.cutter))
        case "play" if turn and table.bot_has_turn():
            return t("A bot is playing for you. Move to take your seat back.")
        case "play" if turn and turn.last_turns and turn.phase == "pickup":
            return in_turn(own_pickup(turn), last_turns(table, seat))
        case "play":
            return own_turn(turn) if turn else other_turn(table, seat, moment)
        case "call":
            return in_window(table, seat)
        case "result":
            waiting = [table.name(other) for other in dealing.not_ready(table, moment)]
            if seat in table.ready and waiting:
                return t("Waiting for {names}.", names=listed(waiting))
            return round_ending(table, seat)
        case "over":
            return game_ending(table, seat)


def in_lobby(table: Table, seat: int | None, moment: Moment) -> Text:
    if seat is None:
        return t("Type your name to take a seat.")
    host = table.seat_of(table.host(moment))
    assert host is not None
    if seat != host and table.mode.notifies:
        return t("Waiting for {name} to deal. You can come back later.", name=table.name(host))
    if seat != host:
        return t("Waiting for {name} to deal.", name=table.name(host))
    if len(table.seats) < MIN_PLAYERS:
        invited = t("The room’s members are invited.")
        return invited if table.setup.room else t("Share the link, or add a bot.")
    if table.mode.notifies:
        return t("Deal when everyone has joined.")
    return t("Deal when everyone is here.")


def own_turn(view: View) -> Text:
    if view.phase == "pickup":
        return own_pickup(view)
    if view.debts:
        return t("Put {cards} on the table before you discard.", cards=view.owed)
    kinds = {move.kind for move in view.legal_moves}
    last_card = len(view.hand) == 1 and view.went_out is None
    if "discard" not in kinds:
        return t("That card fits a meld, so you must play it.")
    if kinds == {"discard"}:
        return t("Discard it to go out.") if last_card else t("Discard to end your turn.")
    if last_card:
        return t("Play your card, or discard it to go out.")
    return t("Play what you like, or discard to end your turn.")


def own_pickup(view: View) -> Text:
    may_take = any(move.kind == "take" for move in view.legal_moves)
    if not view.stock:
        if may_take:
            return t("The stock is empty: take from the pile, or pass.")
        return t("The stock is empty: pass.")
    if view.last_turns:
        return t("Your last turn.")
    if not view.hand:
        return t("Your turn. You are floating, so draw a card.")
    if may_take:
        return t("Your turn: draw a card, or take from the pile.")
    return t("Your turn: draw a card.")


def other_turn(table: Table, seat: int | None, moment: Moment) -> Text:
    turn = table.mover
    name = table.name(turn)
    if not table.seats[turn].bot and table.bot_has_turn():
        if seat == turn:
            return t("A bot is playing for you.")
        return t("A bot is playing for {name}.", name=name)
    if table.is_away(turn, moment):
        return t("It is {name}’s turn, but {name} is away.", name=name)
    return (
        last_turns(table, seat) if table.dealt.seen.last_turns else t("{name}’s turn.", name=name)
    )


def last_turns(table: Table, seat: int | None) -> Text:
    names = [table.name(each) for each in range(len(table.seats))]
    return describe_last_turns(table.dealt.seen, names, seat)


def in_window(table: Table, seat: int | None) -> Text:
    window = table.window
    card, answer = card_symbol(window.card), window.answer_of(seat)
    if window.winner is not None:
        if seat == window.winner:
            return t("The {card} is yours. Choose where it goes.", card=card)
        name = table.name(window.winner)
        return t(
            "{name} won the call, and is choosing where the {card} goes.", name=name, card=card
        )
    if window.calls == "sharp":
        if seat == window.discarder:
            return t("You discarded the {card}.", card=card)
        return t("{name} discarded the {card}.", name=table.name(window.discarder), card=card)
    if seat in calls.unanswered(table, bots=False):
        return t("The {card} fits a meld. Call “Rummy!”, or pass.", card=card)
    if answer is None:
        return t("The {card} fits a meld, so it can be called.", card=card)
    if answer == calls.PASS:
        return t("You passed. Waiting for the others.")
    return t("You called. Waiting for the others.")


def round_ending(table: Table, seat: int | None) -> Text:
    went_out = table.dealt.seen.went_out
    if went_out is None:
        return t("The stock ran out, and nobody went out.")
    if went_out == seat:
        return t("You went out.")
    return t("{name} went out.", name=table.name(went_out))


def game_ending(table: Table, seat: int | None) -> Text:
    winner, best = table.winner, max(table.totals)
    if table.scorepad:
        return t("The game has moved to a scorepad.")
    if winner is None and not table.scores:
        return t("The game ended before any round was scored.")
    if winner is None:
        leaders = [table.name(other) for other, total in enumerate(table.totals) if total == best]
        return t("{names} tie on {total}.", names=listed(leaders), total=best)
    if winner == seat:
        return t("You win with {total}.", total=best)
    return t("{name} wins with {total}.", name=table.name(winner), total=best)


def recap(table: Table, seat: int | None) -> list[Text]:
    """Where the game stands, for someone who has been away."""
    if table.shuffle is None:
        return []
    totals = [
        t("you {total}", total=total)
        if other == seat
        else t("{name} {total}", name=table.name(other), total=total)
        for other, total in sorted(enumerate(table.totals), key=lambda pair: -pair[1])
    ]
    return [
        describe_round(table.shuffle.number, table.rules),
        t("Totals: {totals}.", totals=listed(totals, "")),
        *(last.told_to(seat) for last in table.feed[-1:]),
    ]


def undo(table: Table) -> Text | None:
    if table.play is None or not table.play.checkpoints:
        return None
    return UNDO[table.play.checkpoints[-1].move.split()[0]]


def request(table: Table, asked: Request) -> Text:
    holder = table.name(asked.seat)
    match asked.kind:
        case "take_seat" if asked.program:
            return t(
                "{name}, a bot on someone’s computer, asks to take over {holder}’s seat.",
                name=shown_name(asked.name),
                holder=holder,
            )
        case "take_seat":
            name = shown_name(asked.name)
            return t("{name} asks to take over {holder}’s seat.", name=name, holder=holder)
        case "reclaim" if table.is_shared(lost := table.seats[asked.seat].visitor):
            return t(
                "Someone on a new device asks for the seats of {names} back. "
                "They would see those cards.",
                names=listed([table.name(seat) for seat in table.seats_of(lost)]),
            )
        case "reclaim":
            return t(
                "Someone on a new device says that they are {name}, and asks for the seat back. "
                "They would see its cards.",
                name=holder,
            )
        case "host":
            return t("The game has stood still. {name} asks to take over as host.", name=holder)
        case "move":
            return t(
                "{name} suggests carrying on with real cards. This table would close.", name=holder
            )
        case "finish" if table.seats[asked.seat].name == YOU:
            return t("You suggest finishing the game on the totals so far.")
        case "finish":
            return t("{name} suggests finishing the game on the totals so far.", name=holder)


def nudge(table: Table, seat: int) -> Text:
    return t("A gentle nudge from {name}: the table is waiting for you.", name=table.name(seat))
