"""The features that look a turn ahead, with a guess at the next player's hand."""

from typing import final

from mypy_extensions import i64

from rummy5000.bots.evaluation.guess import Guess, one_short, run_fits
from rummy5000.bots.evaluation.patterns import (
    ACES,
    completers,
    mask_of,
    mates,
    near,
    next_to,
    partners,
    run_completers,
    set_ranks,
)
from rummy5000.bots.memory import Outlook
from rummy5000.engine.core.cards import (
    EVERY_CARD,
    EVERY_SUIT,
    NO_CARD,
    NO_CARDS,
    bit,
    count,
    lowest,
    paired_ranks,
)
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.position import Position


@final
class Row:
    """Numbers from 0 to 255, written end to end. Building lists of them would take longer."""

    def __init__(self, length: i64) -> None:
        self.numbers = bytearray(length)
        self._written: i64 = 0

    def add(self, number: i64) -> None:
        self.numbers[self._written] = number
        self._written += 1


def add_prospects(outlook: Outlook, guess: Guess, position: Position, row: Row) -> None:
    table, wilds, memory = position.table, position.terms.wilds, outlook.memory
    rival = position.left_of(outlook.seat)
    hand, shown = position.hands[outlook.seat], memory.shown[rival]
    aces, pile = ACES & ~wilds, mask_of(position.pile)
    runs, short = run_fits(table), one_short(table) & ~wilds
    wild_held = guess.held(wilds)
    known = memory.shown[outlook.seat].once | mask_of(outlook.position.pile)
    row.add(in_64ths(wild_held))
    row.add(in_64ths(2.0 * guess.drawn(wilds)))
    row.add(in_64ths(guess.held(aces)))
    row.add(in_64ths(2.0 * guess.drawn(aces)))
    row.add(in_64ths(guess.held(table.fits)))
    row.add(in_64ths(2.0 * guess.drawn(table.fits)))
    row.add(in_64ths(guess.held(table.fits & aces)))
    row.add(in_64ths(4.0 * guess.drawn(table.fits & aces)))
    row.add(in_64ths(guess.held(short)))
    row.add(in_64ths(guess.held(short & aces)))
    row.add(in_64ths(4.0 * guess.drawn(short & aces)))
    row.add(in_64ths(guess.held(partners(pile & aces))))
    row.add(in_64ths(guess.held(near(pile & ~wilds) & aces)))
    row.add(min(memory.quiet[rival], 5))
    row.add(min(memory.draws[rival], 12))
    row.add(count(known & hand.once))
    row.add(count(known & hand.once & (aces | wilds)))
    _add_plans(guess, position, hand, runs, short, row)
    _add_plans(guess, position, shown, runs, short, row)
    _add_next_pickup(guess, position, shown, short, wild_held, row)
    _add_thefts(outlook, guess, position, True, row)
    _add_thefts(outlook, guess, position, False, row)


def in_64ths(chance: float) -> i64:
    """As a byte. Small chances are scaled up first, to keep their detail."""
    return i64((chance if chance < 3.9 else 3.9) * 64.0)


def flag(true: bool) -> i64:
    return 1 if true else 0


def _add_plans(
    guess: Guess, position: Position, hand: Hand, runs: i64, short: i64, row: Row
) -> None:
    """How near a hand is to going out, and its aces to the table.

    `runs` are the cards that fit a run on the table, and `short` those that would after one more.
    """
    table, wilds = position.table, position.terms.wilds
    cards, pile = hand.naturals(), mask_of(position.pile)
    in_runs = cards & (run_completers(cards) | runs)
    in_runs |= cards & next_to(in_runs & ~ACES)
    in_sets = set_ranks(cards & ~in_runs, hand.twice & cards) * EVERY_SUIT
    rest = cards & ~(in_runs | in_sets | table.fits | table.steals)
    fits = table.fits | table.steals | in_sets | next_to(in_runs & ~ACES)
    spare = hand.wilds + count(cards & table.steals)
    stuck = _after_wilds(rest, short, spare)
    luckier = _after_wilds(rest, short, spare + 1)  # still stuck with one more wild
    size = count(stuck)
    outs = (completers(stuck, 0) | (runs & next_to(stuck & short))) & ~wilds
    finishers: i64 = 0  # the draws that would empty the hand
    if size == 0:
        finishers = EVERY_CARD
    elif size == 1:
        finishers = fits | wilds
    elif size <= 3:
        finishers = outs | (wilds | table.steals if count(luckier) <= 1 else NO_CARDS)
    aces = rest & ACES
    ace_outs = (run_completers(cards) & near(aces)) | (runs & next_to(aces & short))
    ace_outs = (ace_outs | (ACES if count(aces) > 1 else 0)) & ~wilds
    at_once = ACES & ~wilds & completers(cards, 0)
    with_wild = ACES & ~wilds & partners(cards)
    row.add(count(rest))
    row.add(size)
    row.add(flag(size == 0))
    row.add(flag(size == 1))
    row.add(flag(size == 2))
    row.add(count(luckier))
    row.add(flag(count(luckier) <= 1))
    row.add(count(aces))
    row.add(count(stuck & ACES))
    row.add(count(luckier & ACES))
    row.add(in_64ths(guess.drawn(finishers)))
    row.add(count(finishers & mask_of(position.pile[-1:])))
    row.add(in_64ths(2.0 * guess.drawn(outs)))
    row.add(in_64ths(guess.held(outs)))
    row.add(count(outs & pile))
    row.add(in_64ths(4.0 * guess.drawn(ace_outs)))
    row.add(in_64ths(guess.held(ace_outs)))
    row.add(count(ace_outs & pile))
    row.add(in_64ths(4.0 * guess.drawn(at_once)))
    row.add(in_64ths(4.0 * guess.drawn(with_wild)))
    row.add(in_64ths(guess.held(with_wild)))
    row.add(count(with_wild & pile))
    row.add(count(cards & runs & next_to(ACES & (guess.unseen.once | pile))))
    row.add(in_64ths(2.0 * guess.drawn(completers(cards | (pile & ~wilds), 0) & partners(cards))))


def _after_wilds(cards: i64, short: i64, wilds: i64) -> i64:
    """The cards that are left when so many wilds have brought down what they can, aces first."""
    while cards and wilds:
        paired = cards & (near(cards) | paired_ranks(cards, 0) * EVERY_SUIT)
        helped = paired | (cards & short)
        if helped == 0 and wilds < 2:
            break
        choice = helped & ACES if helped & ACES else paired if paired else helped
        if choice == 0:
            choice = cards & ACES if cards & ACES else cards
        card = bit(lowest(choice))
        cards &= ~card
        if card & paired:
            cards &= ~bit(lowest(cards & partners(card)))
        wilds -= 1 if helped else 2
    return cards


def _add_next_pickup(
    guess: Guess, position: Position, shown: Hand, short: i64, wild: float, row: Row
) -> None:
    """What the next player can expect from the pile."""
    table, wilds, pile = position.table, position.terms.wilds, position.pile
    cards, ready = shown.naturals(), position.playable() | table.steals
    wild = 1.0 if shown.wilds else min(wild + guess.held(table.steals), 1.0)
    size: i64 = len(pile)
    top = natural = prizes = expected = with_wild = 0.0
    for depth in range(1, min(size, 8) + 1):
        card = bit(pile[size - depth])
        if card & (ACES | wilds | table.steals):
            prizes += 1.0
        plain = helped = 1.0
        if card & (ready | completers(cards, 0)) == 0:
            same, close = guess.held(mates(card)), guess.held(near(card))
            one = guess.held(run_completers(cards | card) & ~run_completers(cards))
            if cards & mates(card):
                one += same
            plain = min(one + 0.4 * same * same + 0.25 * close * close, 1.0)
            helped = 1.0 if card & (partners(cards) | short) else min(0.8 * (same + close), 1.0)
            helped = plain + (1.0 - plain) * helped * wild
        if depth == 1:
            top = plain
        natural += plain * (1.0 - natural)
        expected += plain * (prizes - expected)
        with_wild += helped * (prizes - with_wild)
        cards |= card & ~wilds
    row.add(in_64ths(top))
    row.add(in_64ths(natural))
    row.add(in_64ths(expected))
    row.add(in_64ths(with_wild))


def _add_thefts(outlook: Outlook, guess: Guess, position: Position, mine: bool, row: Row) -> None:
    """The chances that wilds on the table are stolen: its own, or else the others'."""
    wilds, own = position.terms.wilds, position.hands[outlook.seat].once
    in_sight = mask_of(position.pile) | outlook.shown_by_others
    held = drawn = aces = later_held = later_drawn = own_later = shared = aces_seen = laid = 0.0
    for meld in position.table.melds:
        taken: i64 = 0  # a thief steals only one wild
        for place in range(meld.size):
            if meld.wilds >> place & 1 == 0:
                continue
            thieves = meld.thieves(place)
            if (meld.owners[place] == outlook.seat) == mine:
                # These steal after the run has grown by one card at its other end.
                far = (
                    meld.above if place == 0 else meld.below if place == meld.size - 1 else NO_CARD
                )
                later: i64 = 0
                if far != NO_CARD and bit(far) & ACES == 0:
                    later = next_to(bit(far)) & ~wilds & ~position.table.naturals
                held += 1.0 if thieves & in_sight else min(guess.held(thieves), 1.0)
                drawn += 0.0 if thieves & (in_sight | own) else 4.0 * guess.drawn(thieves)
                aces += guess.held(thieves & ACES) + 4.0 * guess.drawn(thieves & ACES)
                later_held += 1.0 if later & in_sight else guess.held(later)
                later_drawn += 4.0 * guess.drawn(later)
                own_later += 0.5 if later & own else 0.0
                shared += 0.5 if thieves & taken & (in_sight | guess.unseen.once) else 0.0
                aces_seen += 0.5 if thieves & ACES & (in_sight | own) else 0.0
                laid += 0.5
            taken |= thieves
    row.add(in_64ths(held))
    row.add(in_64ths(drawn))
    row.add(in_64ths(aces))
    row.add(in_64ths(later_held))
    row.add(in_64ths(later_drawn))
    row.add(in_64ths(own_later))
    row.add(in_64ths(shared))
    row.add(in_64ths(aces_seen))
    row.add(in_64ths(laid))
