"""The features that look a turn ahead, with a guess at the next player's hand."""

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
from rummy5000.engine.core.cards import EVERY_SUIT, NO_CARD, bit, count, lowest, paired_ranks
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.position import Position


def add_prospects(outlook: Outlook, guess: Guess, position: Position, numbers: list[int]) -> None:
    table, wilds, memory = position.table, position.terms.wilds, outlook.memory
    rival = position.left_of(outlook.seat)
    hand, shown = position.hands[outlook.seat], memory.shown[rival]
    aces, pile = ACES & ~wilds, mask_of(position.pile)
    runs, short = run_fits(table), one_short(table) & ~wilds
    wild_held = guess.held(wilds)
    known = memory.shown[outlook.seat].once | mask_of(outlook.position.pile)
    numbers += [
        in_64ths(wild_held),
        in_64ths(2.0 * guess.drawn(wilds)),
        in_64ths(guess.held(aces)),
        in_64ths(2.0 * guess.drawn(aces)),
        in_64ths(guess.held(table.fits)),
        in_64ths(2.0 * guess.drawn(table.fits)),
        in_64ths(guess.held(table.fits & aces)),
        in_64ths(4.0 * guess.drawn(table.fits & aces)),
        in_64ths(guess.held(short)),
        in_64ths(guess.held(short & aces)),
        in_64ths(4.0 * guess.drawn(short & aces)),
        in_64ths(guess.held(partners(pile & aces))),
        in_64ths(guess.held(near(pile & ~wilds) & aces)),
        min(memory.quiet[rival], 5),
        min(memory.draws[rival], 12),
        count(known & hand.once),
        count(known & hand.once & (aces | wilds)),
    ]
    _add_plans(guess, position, hand, runs, short, numbers)
    _add_plans(guess, position, shown, runs, short, numbers)
    _add_next_pickup(guess, position, shown, short, wild_held, numbers)
    _add_thefts(outlook, guess, position, numbers)


def in_64ths(chance: float) -> int:
    """As a byte. Small chances are scaled up first, to keep their detail."""
    return int(min(chance, 3.9) * 64.0)


def flag(true: bool) -> int:
    return 1 if true else 0


def _add_plans(
    guess: Guess, position: Position, hand: Hand, runs: i64, short: i64, numbers: list[int]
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
        finishers = -1
    elif size == 1:
        finishers = fits | wilds
    elif size <= 3:
        finishers = outs | (wilds | table.steals if count(luckier) <= 1 else 0)
    aces = rest & ACES
    ace_outs = (run_completers(cards) & near(aces)) | (runs & next_to(aces & short))
    ace_outs = (ace_outs | (ACES if count(aces) > 1 else 0)) & ~wilds
    at_once = ACES & ~wilds & completers(cards, 0)
    with_wild = ACES & ~wilds & partners(cards)
    numbers += [
        count(rest),
        size,
        flag(size == 0),
        flag(size == 1),
        flag(size == 2),
        count(luckier),
        flag(count(luckier) <= 1),
        count(aces),
        count(stuck & ACES),
        count(luckier & ACES),
        in_64ths(guess.drawn(finishers)),
        count(finishers & mask_of(position.pile[-1:])),
        in_64ths(2.0 * guess.drawn(outs)),
        in_64ths(guess.held(outs)),
        count(outs & pile),
        in_64ths(4.0 * guess.drawn(ace_outs)),
        in_64ths(guess.held(ace_outs)),
        count(ace_outs & pile),
        in_64ths(4.0 * guess.drawn(at_once)),
        in_64ths(4.0 * guess.drawn(with_wild)),
        in_64ths(guess.held(with_wild)),
        count(with_wild & pile),
        count(cards & runs & next_to(ACES & (guess.unseen.once | pile))),
        in_64ths(2.0 * guess.drawn(completers(cards | (pile & ~wilds), 0) & partners(cards))),
    ]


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
    guess: Guess, position: Position, shown: Hand, short: i64, wild: float, numbers: list[int]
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
    numbers += [in_64ths(top), in_64ths(natural), in_64ths(expected), in_64ths(with_wild)]


def _add_thefts(outlook: Outlook, guess: Guess, position: Position, numbers: list[int]) -> None:
    """The chances that wilds on the table are stolen: its own, and then the others'."""
    wilds, own = position.terms.wilds, position.hands[outlook.seat].once
    pile = mask_of(position.pile)
    in_sight = pile | outlook.shown_by_others
    mine = [0.0] * 9  # as _THEFT in feature_names.py
    theirs = [0.0] * 9
    for meld in position.table.melds:
        taken: i64 = 0  # a thief steals only one wild
        for place in range(meld.size if meld.wilds else 0):
            if meld.wilds >> place & 1:
                thieves = meld.thieves(place)
                # These steal after the run has grown by one card at its other end.
                far = (
                    meld.above if place == 0 else meld.below if place == meld.size - 1 else NO_CARD
                )
                later: i64 = 0
                if far != NO_CARD and bit(far) & ACES == 0:
                    later = next_to(bit(far)) & ~wilds & ~position.table.naturals
                held = min(guess.held(thieves), 1.0)
                tally = mine if meld.owners[place] == outlook.seat else theirs
                tally[0] += 1.0 if thieves & in_sight else held
                tally[1] += 0.0 if thieves & (in_sight | own) else 4.0 * guess.drawn(thieves)
                tally[2] += guess.held(thieves & ACES) + 4.0 * guess.drawn(thieves & ACES)
                tally[3] += 1.0 if later & in_sight else guess.held(later)
                tally[4] += 4.0 * guess.drawn(later)
                tally[5] += 0.5 if later & own else 0.0
                tally[6] += 0.5 if thieves & taken & (in_sight | guess.unseen.once) else 0.0
                tally[7] += 0.5 if thieves & ACES & (in_sight | own) else 0.0
                tally[8] += 0.5
                taken |= thieves
    for chance in mine:
        numbers.append(in_64ths(chance))
    for chance in theirs:
        numbers.append(in_64ths(chance))
