"""Between rounds: being ready, the shuffle and the cut."""

from rummy5000.engine.deal import shuffled_deck
from rummy5000.engine.errors import Misdeal
from rummy5000.engine.game import next_dealer
from rummy5000.engine.round import Round
from rummy5000.engine.rules import MIN_PLAYERS
from rummy5000.engine.rules.house_rules import check_playable
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.records.game_file import new_salt
from rummy5000.table.fold.rounds import deal_round
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.state import Moment, Table
from rummy5000.words import reason_of, t


def start(table: Table, moment: Moment) -> list[Event]:
    players = len(table.seats)
    if players < MIN_PLAYERS:
        raise Refusal("not_now", t("A game needs two players. Invite someone, or add a bot."))
    dealer = table.first_dealer
    if dealer is None:
        # A given deck is written for a known dealer.
        dealer = players - 1 if table.setup.decks else moment.rng.randrange(players)
    try:
        check_playable(table.rules, players)
        first = shuffle(table, dealer, moment)
        for deck in table.setup.decks:
            Round(players, dealer, deck, table.rules, layout=table.setup.layout)
            dealer = next_dealer(dealer, players)
    except ValueError as error:  # these rules, or these decks, are not for this many players
        raise Refusal("not_allowed", reason_of(error)) from None
    return first


def next_round(table: Table, moment: Moment) -> list[Event]:
    return shuffle(table, next_dealer(table.shuffled.dealer, len(table.seats)), moment)


def shuffle(table: Table, dealer: int, moment: Moment) -> list[Event]:
    if given := table.setup.decks[len(table.scores) :]:
        return [events.Shuffled(dealer, given[0], salt=None), events.Dealt(cut=0)]
    deck = shuffled_deck(table.rules, len(table.seats), dealer, moment.rng)
    return [events.Shuffled(dealer, tuple(deck), new_salt())]


def cut(table: Table, visitor: str, command: commands.Cut, moment: Moment) -> list[Event]:
    table.require_seat(visitor)
    table.require_position(command.window, "cut")
    if table.cutter not in table.seats_of(visitor):
        raise Refusal("not_your_turn", t("The player on the dealer’s right cuts."))
    last = len(table.shuffled.deck) - 1
    if not 1 <= command.place <= last:
        raise Refusal("malformed", t("A cut moves from 1 to {most} cards.", most=last))
    return deal_after_cut(table, command.place, moment, by_server=False)


def cut_for_player(table: Table, moment: Moment) -> list[Event]:
    place = moment.rng.randrange(1, len(table.shuffled.deck))
    return deal_after_cut(table, place, moment, by_server=True)


def deal_after_cut(table: Table, place: int, moment: Moment, *, by_server: bool) -> list[Event]:
    try:
        deal_round(table, place)
    except Misdeal:
        return shuffle(table, table.shuffled.dealer, moment)
    return [events.Dealt(place, by_server)]


def ready(table: Table, visitor: str, command: commands.Ready) -> list[Event]:
    table.require_seat(visitor)
    table.require_position(command.window, "result")
    table.require_game()
    return [events.Readied(seat) for seat in table.seats_of(visitor) if seat not in table.ready]


def not_ready(table: Table, moment: Moment) -> list[int]:
    """The people present whom the next round waits for."""
    return [s for s in table.people if s not in table.ready and not table.is_away(s, moment)]
