"""A position as the numbers that the expert's network reads, each from 0 to 255.

Only what the outlook's seat can know goes in. feature_names.py names each, and versions them.
"""

from mypy_extensions import i64

from rummy5000.bots.evaluation.feature_names import FEATURE_NAMES
from rummy5000.bots.evaluation.guess import Guess
from rummy5000.bots.evaluation.last_turns import final_lead, in_last_turns
from rummy5000.bots.evaluation.patterns import (
    ACES,
    TEN_TO_KING,
    completers,
    mask_of,
    melded,
    near,
    next_to,
    partnered,
    partners,
    run_completers,
)
from rummy5000.bots.evaluation.prospects import Row, add_prospects, flag, in_64ths
from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.planner import lead
from rummy5000.bots.search.playout import thieves_at_end
from rummy5000.engine.core.cards import (
    ACE,
    NO_CARD,
    NO_CARDS,
    bit,
    count,
    of_rank,
    paired_ranks,
    rank_of,
    ranks_of,
)
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.moves import HIGH, LOW, ON_SET
from rummy5000.engine.core.position import OFFER, OVER, PICKUP, Position
from rummy5000.engine.core.terms import Terms


def unit(terms: Terms) -> float:
    """The points that the network counts as one: about what a wild is worth."""
    rules = terms.rules
    return float(
        max(rules.value_wild, rules.value_ace, 4 * rules.value_high, 4 * rules.value_low, 1)
    )


def house_features(outlook: Outlook) -> bytes:
    """What stays the same through a turn."""
    terms, players = outlook.position.terms, outlook.position.players
    rules, scale = terms.rules, 16.0 / unit(terms)
    wild_aces = terms.is_wild(ACE)
    flags = [
        players == 2,
        players == 3,
        rules.packs_for(players) == 2,
        wild_aces,
        terms.going_out_bonus,
        terms.deduct_hand,
        terms.last_card_goes_out,
        terms.cards_to_keep == 1,
        terms.steals,
        terms.stolen_wild_is_debt,
        terms.top_discard_is_debt,
        terms.calls,
        not rules.runs,
        rules.one_wild,
        rules.pickup_pair,
        terms.last_turns,
    ]
    wild_value = rules.value_wild_ace if wild_aces else rules.value_wild
    values = [wild_value, rules.value_ace, 4 * rules.value_high]
    numbers = [int(each) for each in flags] + [min(64, int(value * scale)) for value in values]
    numbers.append(players)
    numbers.append(min(outlook.memory.turns // players, 12))
    return bytes(numbers)


def features(
    outlook: Outlook, guess: Guess, house: bytes, positions: list[Position], drawing: bool
) -> bytearray:
    """Positions that follow from the outlook. `drawing` says that its seat is about to draw."""
    row = Row(len(positions) * len(FEATURE_NAMES))
    for position in positions:
        for number in house:
            row.add(number)
        pile = mask_of(position.pile)
        _add_round(outlook, position, drawing, row)
        _add_own_hand(outlook, position, pile, row)
        _add_table(outlook, position, pile, row)
        _add_wilds_laid(outlook, position, pile, row)
        _add_rivals(outlook, position, row)
        add_prospects(outlook, guess, position, row)
    return row.numbers


def final_leads(outlook: Outlook, positions: list[Position], to_come: list[float]) -> list[float]:
    """The seat's likely lead when the round ends, given the network's output for each position."""
    points = unit(outlook.position.terms)
    return [
        final_lead(outlook, position)
        if in_last_turns(outlook, position)
        else lead(position, outlook.seat) + to_come[at] * points
        for at, position in enumerate(positions)
    ]


def _copies(hand: Hand, cards: i64) -> i64:
    return count(hand.once & cards) + count(hand.twice & cards)


def _natural_aces(terms: Terms) -> i64:
    return ACES & ~terms.wilds


def _add_round(outlook: Outlook, position: Position, drawing: bool, row: Row) -> None:
    terms, unseen = position.terms, outlook.unseen
    first = position.turn if position.phase == PICKUP else position.left_of(position.turn)
    wait = (outlook.seat - first + position.players) % position.players
    top = bit(position.top_discard()) if position.pile else NO_CARDS
    row.add(flag(drawing))
    row.add(flag(position.phase == OVER))
    row.add(flag(position.went_out == outlook.seat))
    row.add(flag(position.phase == OFFER))
    row.add(flag(wait == 0))
    row.add(wait)
    row.add(position.stock_size)
    row.add(min(position.stock_size // position.players, 4))
    row.add(len(position.pile))
    row.add(min(len(position.pile), 4))
    row.add(flag(top & terms.wilds != 0))
    row.add(flag(top & _natural_aces(terms) != 0))
    row.add(flag(top & TEN_TO_KING != 0))
    row.add(unseen.size)
    row.add(unseen.wilds)
    row.add(_copies(unseen, _natural_aces(terms)))


def _add_own_hand(outlook: Outlook, position: Position, pile: i64, row: Row) -> None:
    hand, table, terms = position.hands[outlook.seat], position.table, position.terms
    unseen = outlook.unseen
    cards = hand.naturals()
    live = unseen.naturals()
    aces = cards & ACES
    ready = melded(hand) | (cards & (table.fits | table.steals))
    paired = partnered(hand) & ~ready
    loose = cards & ~ready & ~paired
    outs = completers(cards & ~ready, hand.twice & cards) & ~cards
    ace_outs = run_completers(cards) & near(aces) | (ACES if count(aces) > 1 else 0)
    loose_count = _copies(hand, loose)
    row.add(hand.size)
    row.add(flag(hand.size == 0))
    row.add(flag(hand.size == 1))
    row.add(flag(hand.size == 2))
    row.add(flag(hand.size == 3))
    row.add(hand.wilds)
    row.add(flag(hand.wilds >= 1))
    row.add(flag(hand.wilds >= 2))
    row.add(_copies(hand, aces))
    row.add(flag(aces != 0))
    row.add(count(aces & ready))
    row.add(count(aces & paired))
    row.add(count(aces & next_to(table.fits) & near(table.naturals)))
    row.add(flag(count(aces) > 1))
    row.add(count(ready))
    row.add(count(paired))
    row.add(count(cards & hand.paired()))
    row.add(loose_count)
    row.add(flag(loose_count == 0))
    row.add(flag(loose_count == 1))
    row.add(count(cards & ~ready & next_to(table.fits) & near(table.naturals)))
    row.add(count(cards & TEN_TO_KING))
    row.add(_copies(unseen, outs & live))
    row.add(_copies(unseen, partners(loose) & live))
    row.add(_copies(unseen, ace_outs & live))
    row.add(_copies(unseen, (near(aces) | ACES) & live if aces else NO_CARDS))
    row.add(_copies(unseen, outs & live & ACES))
    row.add(_copies(unseen, near(cards) & live & ACES))
    row.add(count(near(cards) & pile & _natural_aces(terms)))
    row.add(count(near(aces) & pile))
    row.add(count(partners(cards) & pile))
    _add_reach(position, hand, 0, 0, 0.0, row)
    _add_reach(position, hand, live, hand.wilds, 1.0 / float(unseen.size + 1), row)


def _add_reach(
    position: Position, hand: Hand, live: i64, wilds: i64, share: float, row: Row
) -> None:
    """What a hand can expect from the pile, if it also holds each live card with some chance."""
    terms, pile = position.terms, position.pile
    cards = hand.naturals()
    ready = position.playable() | position.table.steals
    size: i64 = len(pile)
    expected_cards = expected_aces = expected_wilds = top = 0.0
    aces = wilds_above = 0.0
    any_chance = 0.0
    for depth in range(1, size + 1):
        card = bit(pile[size - depth])
        if card & terms.wilds:
            wilds_above += 1.0
        elif card & ACES:
            aces += 1.0
        if card & (ready | completers(cards, hand.twice & cards)):
            chance = 1.0
        elif (wilds or wilds_above > 0.0) and (wilds >= 2 or card & partners(cards)):
            chance = 0.9
        elif share > 0.0:
            chance = _chance_to_meld(pile[size - depth], cards, live, share)
        else:
            chance = 0.0
        # The deepest card that it can take brings all those above.
        expected_cards += chance * (float(depth) - expected_cards)
        expected_aces += chance * (aces - expected_aces)
        expected_wilds += chance * (wilds_above - expected_wilds)
        any_chance += chance * (1.0 - any_chance)
        if depth == 1:
            top = chance
        cards |= card & ~terms.wilds
    row.add(in_64ths(top))
    row.add(in_64ths(any_chance))
    row.add(in_64ths(expected_cards / 8.0))
    row.add(in_64ths(expected_aces))
    row.add(in_64ths(expected_wilds))


def _chance_to_meld(card: i64, held: i64, live: i64, share: float) -> float:
    mates = count(live & of_rank(rank_of(card)))
    with_card = held | bit(card)
    singles = count(live & run_completers(with_card) & ~run_completers(held))
    if held & of_rank(rank_of(card)):
        singles += mates
    close = live & near(bit(card))
    pairs = mates * (mates - 1) // 2 + count(close & close >> 1)
    if count(live & next_to(bit(card))) == 2:
        pairs += 1
    expected = share * (float(singles) + share * float(pairs))
    return expected / (1.0 + 0.6 * expected) if expected < 2.0 else 0.9


def _add_table(outlook: Outlook, position: Position, pile: i64, row: Row) -> None:
    table, terms, unseen = position.table, position.terms, outlook.unseen
    aces = _natural_aces(terms)
    live = (unseen.once | pile | outlook.shown_by_others) & ~terms.wilds
    safe_places: i64 = 0
    risky_places: i64 = 0
    beyond: i64 = 0  # cards that one wild would bring within reach
    for meld in table.melds:
        if meld.room:
            for end in range(LOW if meld.is_run else ON_SET, (HIGH if meld.is_run else ON_SET) + 1):
                card = meld.below if end == LOW else meld.above
                if end == ON_SET or card != NO_CARD:
                    thieves = count(live & thieves_at_end(meld, end))
                    safe_places += flag(thieves == 0)
                    risky_places += flag(thieves == 1)
                    if end != ON_SET and rank_of(card) != ACE:
                        beyond |= next_to(bit(card))
    own = position.hands[outlook.seat].once
    row.add(len(table.melds))
    row.add(flag(table.room > 0))
    row.add(min(safe_places, 3))
    row.add(flag(safe_places > 0))
    row.add(min(risky_places, 4))
    row.add(_copies(unseen, table.fits))
    row.add(_copies(unseen, table.fits & aces))
    row.add(count(table.fits & pile))
    row.add(count(beyond & own & aces))
    row.add(count(beyond & own & ~terms.wilds))
    row.add(count(beyond & (unseen.once | pile) & aces))
    row.add(count(beyond & outlook.shown_by_others & aces))
    row.add(count(pile & aces))
    row.add(count(pile & terms.wilds))
    row.add(count(table.naturals & aces))
    row.add(count(paired_ranks(pile & ~terms.wilds, 0)))
    row.add(count(ranks_of(pile) & ranks_of(unseen.once)))


def _add_wilds_laid(outlook: Outlook, position: Position, pile: i64, row: Row) -> None:
    """Wilds on the table, its own and the others', and the cards that could steal them."""
    unseen, own = outlook.unseen, position.hands[outlook.seat].once
    rival = position.left_of(outlook.seat)
    untried = ~i64(outlook.memory.unplayed[rival])
    in_hands = 1.0 - float(position.stock_size) / float(max(unseen.size, 1))
    mine: i64 = 0  # five counts, a byte each, as _THIEF in feature_names.py
    theirs: i64 = 0
    my_thieves: i64 = 0
    their_thieves: i64 = 0
    at_once = 0.0
    for meld in position.table.melds:
        for place in range(meld.size):
            if meld.wilds >> place & 1:
                thieves = meld.thieves(place)
                tally = flag(thieves & outlook.shown_by_others != 0)
                tally |= flag(thieves & pile != 0) << 8
                tally |= flag(thieves & unseen.once != 0) << 16
                tally |= flag(thieves & (unseen.once | pile | outlook.shown_by_others) == 0) << 24
                tally |= flag(thieves & own != 0) << 32
                if meld.owners[place] == outlook.seat:
                    mine += tally
                    my_thieves |= thieves
                    fresh = float(_copies(unseen, thieves & untried)) * in_hands
                    at_once += fresh / (1.0 + 0.6 * fresh)
                else:
                    theirs += tally
                    their_thieves |= thieves
    for at in range(i64(10)):
        row.add((mine if at < 5 else theirs) >> at % 5 * 8 & 255)
    row.add(in_64ths(at_once))
    row.add(_copies(unseen, my_thieves))
    row.add(_copies(unseen, my_thieves & untried))
    row.add(_copies(unseen, their_thieves))
    row.add(_copies(unseen, next_to(my_thieves) & ~my_thieves & ~position.terms.wilds))
    row.add(count(their_thieves & own))
    row.add(count(my_thieves & outlook.shown_by_others))


def _add_rivals(outlook: Outlook, position: Position, row: Row) -> None:
    """The next player in detail, and the others together."""
    memory, unseen, table = outlook.memory, outlook.unseen, position.table
    aces = _natural_aces(position.terms)
    rival = position.left_of(outlook.seat)
    shown, size, hidden = memory.shown[rival], position.hands[rival].size, outlook.hidden(rival)
    cards = shown.naturals()
    ready = melded(shown) | (cards & (table.fits | table.steals))
    opened = unseen.once & table.fits & ~i64(memory.unplayed[rival])
    share = float(hidden) / float(max(unseen.size, 1))
    row.add(size)
    row.add(flag(size == 0))
    row.add(flag(size == 1))
    row.add(flag(size == 2))
    row.add(flag(size == 3))
    row.add(hidden)
    row.add(min(hidden, 3))
    row.add(shown.wilds)
    row.add(_copies(shown, aces))
    row.add(count(ready))
    row.add(count(ready & aces))
    row.add(count(partnered(shown) & ~ready))
    row.add(count(partnered(shown) & aces))
    row.add(count(cards & ~ready & ~partnered(shown)))
    row.add(in_64ths(share * float(count(opened))))
    row.add(in_64ths(share * float(count(opened & aces))))
    row.add(in_64ths(share * float(unseen.wilds)))
    row.add(in_64ths(share * float(_copies(unseen, aces))))
    _add_reach(position, shown, unseen.naturals(), shown.wilds, share, row)
    _add_reach(position, shown, unseen.naturals(), shown.wilds + 1, share, row)
    fewest: i64 = 12
    floating: i64 = 0
    held: i64 = 0
    for seat in range(position.players):
        if seat != outlook.seat:
            size = position.hands[seat].size
            fewest = min(fewest, size)
            floating += flag(size == 0)
            held += size
    row.add(fewest)
    row.add(min(fewest, 3))
    row.add(floating)
    row.add(held)
    row.add(count(outlook.shown_by_others & position.terms.wilds))
    row.add(count(outlook.shown_by_others & aces))
