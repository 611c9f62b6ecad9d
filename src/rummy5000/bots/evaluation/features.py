"""A position as the numbers that the expert's network reads, each from 0 to 255.

Only what the outlook's seat can know goes in. feature_names.py names each, and versions them.
"""

from mypy_extensions import i64

from rummy5000.bots.evaluation.guess import Guess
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
from rummy5000.bots.evaluation.prospects import add_prospects, flag, in_64ths
from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.playout import thieves_at_end
from rummy5000.engine.core.cards import (
    ACE,
    EVERY_SUIT,
    NO_CARD,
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
    ]
    wild_value = rules.value_wild_ace if wild_aces else rules.value_wild
    values = [wild_value, rules.value_ace, 4 * rules.value_high]
    numbers = [int(each) for each in flags] + [min(64, int(value * scale)) for value in values]
    numbers.append(players)
    numbers.append(min(outlook.memory.turns // players, 12))
    return bytes(numbers)


def features(outlook: Outlook, guess: Guess, position: Position, drawing: bool) -> bytes:
    """A position that follows from the outlook. `drawing` says that its seat is about to draw."""
    numbers: list[int] = []
    pile = mask_of(position.pile)
    _add_round(outlook, position, drawing, numbers)
    _add_own_hand(outlook, position, pile, numbers)
    _add_table(outlook, position, pile, numbers)
    _add_wilds_laid(outlook, position, pile, numbers)
    _add_rivals(outlook, position, numbers)
    add_prospects(outlook, guess, position, numbers)
    return bytes(numbers)


def _copies(hand: Hand, cards: i64) -> i64:
    return count(hand.once & cards) + count(hand.twice & cards)


def _natural_aces(terms: Terms) -> i64:
    return ACES & ~terms.wilds


def _add_round(outlook: Outlook, position: Position, drawing: bool, numbers: list[int]) -> None:
    terms, unseen = position.terms, outlook.unseen
    first = position.turn if position.phase == PICKUP else position.left_of(position.turn)
    wait = (outlook.seat - first + position.players) % position.players
    top = bit(position.top_discard()) if position.pile else 0
    numbers += [
        flag(drawing),
        flag(position.phase == OVER),
        flag(position.went_out == outlook.seat),
        flag(position.phase == OFFER),
        flag(wait == 0),
        wait,
        position.stock_size,
        min(position.stock_size // position.players, 4),
        len(position.pile),
        min(len(position.pile), 4),
        flag(top & terms.wilds != 0),
        flag(top & _natural_aces(terms) != 0),
        flag(top & TEN_TO_KING != 0),
        unseen.size,
        unseen.wilds,
        _copies(unseen, _natural_aces(terms)),
    ]


def _add_own_hand(outlook: Outlook, position: Position, pile: i64, numbers: list[int]) -> None:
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
    numbers += [
        hand.size,
        flag(hand.size == 0),
        flag(hand.size == 1),
        flag(hand.size == 2),
        flag(hand.size == 3),
        hand.wilds,
        flag(hand.wilds >= 1),
        flag(hand.wilds >= 2),
        _copies(hand, aces),
        flag(aces != 0),
        count(aces & ready),
        count(aces & paired),
        count(aces & next_to(table.fits) & near(table.naturals)),
        flag(count(aces) > 1),
        count(ready),
        count(paired),
        count(cards & paired_ranks(cards, hand.twice & cards) * EVERY_SUIT),
        loose_count,
        flag(loose_count == 0),
        flag(loose_count == 1),
        count(cards & ~ready & next_to(table.fits) & near(table.naturals)),
        count(cards & TEN_TO_KING),
        _copies(unseen, outs & live),
        _copies(unseen, partners(loose) & live),
        _copies(unseen, ace_outs & live),
        _copies(unseen, (near(aces) | ACES) & live) if aces else 0,
        _copies(unseen, outs & live & ACES),
        _copies(unseen, near(cards) & live & ACES),
        count(near(cards) & pile & _natural_aces(terms)),
        count(near(aces) & pile),
        count(partners(cards) & pile),
    ]
    _add_reach(position, hand, 0, 0, 0.0, numbers)
    _add_reach(position, hand, live, hand.wilds, 1.0 / float(unseen.size + 1), numbers)


def _add_reach(
    position: Position, hand: Hand, live: i64, wilds: i64, share: float, numbers: list[int]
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
    numbers += [
        in_64ths(top),
        in_64ths(any_chance),
        in_64ths(expected_cards / 8.0),
        in_64ths(expected_aces),
        in_64ths(expected_wilds),
    ]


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


def _add_table(outlook: Outlook, position: Position, pile: i64, numbers: list[int]) -> None:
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
    numbers += [
        len(table.melds),
        flag(table.room > 0),
        min(safe_places, 3),
        flag(safe_places > 0),
        min(risky_places, 4),
        _copies(unseen, table.fits),
        _copies(unseen, table.fits & aces),
        count(table.fits & pile),
        count(beyond & own & aces),
        count(beyond & own & ~terms.wilds),
        count(beyond & (unseen.once | pile) & aces),
        count(beyond & outlook.shown_by_others & aces),
        count(pile & aces),
        count(pile & terms.wilds),
        count(table.naturals & aces),
        count(paired_ranks(pile & ~terms.wilds, 0)),
        count(ranks_of(pile) & ranks_of(unseen.once)),
    ]


def _add_wilds_laid(outlook: Outlook, position: Position, pile: i64, numbers: list[int]) -> None:
    """Wilds on the table, its own and the others', and the cards that could steal them."""
    unseen, own = outlook.unseen, position.hands[outlook.seat].once
    rival = position.left_of(outlook.seat)
    untried = ~i64(outlook.memory.unplayed[rival])
    in_hands = 1.0 - float(position.stock_size) / float(max(unseen.size, 1))
    mine = [0, 0, 0, 0, 0]  # thief shown; in the pile; unseen; none; held by this seat
    theirs = [0, 0, 0, 0, 0]
    my_thieves: i64 = 0
    their_thieves: i64 = 0
    at_once = 0.0
    for meld in position.table.melds:
        for place in range(meld.size if meld.wilds else 0):
            if meld.wilds >> place & 1:
                thieves = meld.thieves(place)
                if meld.owners[place] == outlook.seat:
                    tally = mine
                    my_thieves |= thieves
                    fresh = float(_copies(unseen, thieves & untried)) * in_hands
                    at_once += fresh / (1.0 + 0.6 * fresh)
                else:
                    tally = theirs
                    their_thieves |= thieves
                tally[0] += flag(thieves & outlook.shown_by_others != 0)
                tally[1] += flag(thieves & pile != 0)
                tally[2] += flag(thieves & unseen.once != 0)
                tally[3] += flag(thieves & (unseen.once | pile | outlook.shown_by_others) == 0)
                tally[4] += flag(thieves & own != 0)
    numbers += mine
    numbers += theirs
    numbers += [
        in_64ths(at_once),
        _copies(unseen, my_thieves),
        _copies(unseen, my_thieves & untried),
        _copies(unseen, their_thieves),
        _copies(unseen, next_to(my_thieves) & ~my_thieves & ~position.terms.wilds),
        count(their_thieves & own),
        count(my_thieves & outlook.shown_by_others),
    ]


def _add_rivals(outlook: Outlook, position: Position, numbers: list[int]) -> None:
    """The next player in detail, and the others together."""
    memory, unseen, table = outlook.memory, outlook.unseen, position.table
    aces = _natural_aces(position.terms)
    rival = position.left_of(outlook.seat)
    shown, size, hidden = memory.shown[rival], position.hands[rival].size, outlook.hidden(rival)
    cards = shown.naturals()
    ready = melded(shown) | (cards & (table.fits | table.steals))
    opened = unseen.once & table.fits & ~i64(memory.unplayed[rival])
    share = float(hidden) / float(max(unseen.size, 1))
    numbers += [
        size,
        flag(size == 0),
        flag(size == 1),
        flag(size == 2),
        flag(size == 3),
        hidden,
        min(hidden, 3),
        shown.wilds,
        _copies(shown, aces),
        count(ready),
        count(ready & aces),
        count(partnered(shown) & ~ready),
        count(partnered(shown) & aces),
        count(cards & ~ready & ~partnered(shown)),
        in_64ths(share * float(count(opened))),
        in_64ths(share * float(count(opened & aces))),
        in_64ths(share * float(unseen.wilds)),
        in_64ths(share * float(_copies(unseen, aces))),
    ]
    _add_reach(position, shown, unseen.naturals(), shown.wilds, share, numbers)
    _add_reach(position, shown, unseen.naturals(), shown.wilds + 1, share, numbers)
    fewest: i64 = 12
    floating: i64 = 0
    held: i64 = 0
    for seat in range(position.players):
        if seat != outlook.seat:
            size = position.hands[seat].size
            fewest = min(fewest, size)
            floating += flag(size == 0)
            held += size
    numbers += [
        fewest,
        min(fewest, 3),
        floating,
        held,
        count(outlook.shown_by_others & position.terms.wilds),
        count(outlook.shown_by_others & aces),
    ]
