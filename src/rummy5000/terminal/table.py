"""Shows one seat's view of the table."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from rummy5000 import View
from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.names import card_symbol, count
from rummy5000.engine.rules.house_rules import describe_length
from rummy5000.engine.view import MeldView
from rummy5000.records.game_file import Player
from rummy5000.terminal.screen import Screen, padded
from rummy5000.terminal.wording import short, wild_words

_MARGIN = 7


def show_table(screen: Screen, view: View, players: Sequence[Player]) -> None:
    length = describe_length(view.rules)
    screen.heading(f"Round {view.round_number}, {wild_words(view)}, playing {length}")
    _show_players(screen, view, players)
    show_melds(screen, view, [player.name for player in players])
    show_pile(screen, view)


def _show_players(screen: Screen, view: View, players: Sequence[Player]) -> None:
    room = max(6, min(18, screen.width - 30))  # for a name
    if not screen.plain:
        screen.show(Text(f"  {'':<{room}}{'Cards':>6}{'Round':>7}{'Total':>8}", "dim"))
    for seat, player in enumerate(players):
        name = player.name
        cards, points, total = view.hand_sizes[seat], view.points[seat], view.totals[seat]
        notes = ["dealer"] * (seat == view.dealer) + ["floating"] * view.floating(seat)
        notes += ["went out"] * (seat == view.went_out) + ["to play"] * (seat in view.last_turns)
        if screen.plain:
            facts = [count(cards, "card"), f"{points} this round", f"{total:,} in all", *notes]
            screen.say(f"{name}: {', '.join(facts)}.")
            continue
        notes = [f"{player.bot} bot"] * bool(player.bot) + notes
        to_move = seat == view.to_move
        line = Text.assemble(
            ("▸ ", "green") if to_move else "  ",
            padded(Text(short(name, room), "bold" if to_move else ""), room),
            f"{cards:>6}{points:>7,}{total:>8,}",
        )
        note = Text(f"   {', '.join(notes)}" if notes else "", "dim")
        if line.cell_len + note.cell_len <= screen.width:
            screen.show(line + note)
        else:
            screen.show(line, Text(" ") + note)


def show_melds(screen: Screen, view: View, names: Sequence[str]) -> None:
    if not view.melds:
        return
    if screen.plain:
        for meld in view.melds:
            cards = ", ".join(card.plain for card in _meld_cards(screen, meld))
            screen.say(f"m{meld.number}, a {meld.kind}: {cards}. Points: {_shares(meld, names)}.")
        return
    screen.show()
    screen.halves(
        (
            Text(f"m{meld.number}".ljust(4), "bold"),
            [*_meld_cards(screen, meld), Text(_shares(meld, names), "dim")],
        )
        for meld in view.melds
    )


def _meld_cards(screen: Screen, meld: MeldView) -> list[Text]:
    return [
        screen.card(laid.card, laid.wild, _role(meld, laid.stands_for) if laid.wild else None)
        for laid in meld.cards
    ]


def _role(meld: MeldView, stands_for: str) -> str:
    return stands_for if meld.kind == "set" else str(card_symbol(stands_for))


def _shares(meld: MeldView, names: Sequence[str]) -> str:
    points: Counter[int] = Counter()
    for laid in meld.cards:
        points[laid.owner] += laid.points
    return ", ".join(f"{short(names[seat], 12)} {score}" for seat, score in points.items())


def show_pile(screen: Screen, view: View) -> None:
    stock = count(view.stock, "card") if view.stock else "empty"
    low = view.stock and view.stock_low
    cards = [screen.card(card, view.is_wild(card)) for card in view.pile]
    if screen.plain:
        screen.say(f"Stock: {stock}.")
        screen.say(f"Pile, from the top: {', '.join(c.plain for c in cards[::-1]) or 'empty'}.")
        return
    screen.show()
    screen.show(Text.assemble(_label("Stock"), stock, (", running low" if low else "", "yellow")))
    if len(cards) > 1:
        cards[-1] = Text.assemble(cards[-1], (" top", "dim"))
    screen.flow(_label("Pile"), cards or [Text("empty")])


def show_hand(screen: Screen, view: View, by_suit: bool) -> None:
    hand = sorted_hand(view, by_suit)
    cards = [screen.card(card, view.is_wild(card)) for card in hand]
    if screen.plain:
        screen.say(f"Your hand: {', '.join(card.plain for card in cards) or 'empty'}.")
    else:
        screen.show()
        screen.flow(_label("Hand"), cards or [Text("empty")])
    for notice in _notices(view):
        screen.say(notice, "yellow")


def sorted_hand(view: View, by_suit: bool) -> list[str]:
    """Wilds go last, since they belong to no suit or rank."""

    def place(card: str) -> tuple[int, ...]:
        if card == "JK":
            return (2,)
        rank, suit = RANKS.index(card[:-1]), "CDSH".index(card[-1])
        return (view.is_wild(card), *((suit, rank) if by_suit else (rank, suit)))

    return sorted(view.hand, key=place)


def _notices(view: View) -> list[str]:
    notices = []
    if view.last_turns and view.phase == "pickup":
        notices.append("This is your last turn: another player has gone out.")
    if view.debts:
        notices.append(f"You must put {view.owed} on the table before you discard.")
    if view.phase == "pickup" and view.stalled:
        notices.append("Play has stalled, so even the top discard must be melded if you take it.")
    if view.phase == "pickup" and not view.hand and view.stock and not view.last_turns:
        notices.append(
            "You are floating. Lay off the card you draw if it fits; if not, discard it to go out."
        )
    if view.phase == "pickup" and not view.stock and not view.last_turns:
        who = "anyone passes" if view.rules.stock_out == "first_pass" else "all pass in a row"
        notices.append(f"The stock is empty. The round ends when {who}.")
    return notices


def _label(word: str) -> Text:
    return Text(word.ljust(_MARGIN), "bold")
