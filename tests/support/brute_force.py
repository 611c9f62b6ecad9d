"""The plays of a turn, written again from the rules with no cleverness, to check the engine by.

Every wild is "*", since wilds are alike.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, permutations, takewhile

from rummy5000 import Rules

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PLACES = [*RANKS, "A"]


@dataclass(frozen=True)
class Meld:
    rank: str  # of a set
    suit: str  # of a run
    low: int
    wilds: tuple[bool, ...]

    def card_at(self, place):
        return PLACES[self.low + place] + self.suit if 0 <= self.low + place < 14 else None

    def has_a_two(self):
        return self.rank == "2" if self.rank else self.low <= 1


@dataclass(frozen=True)
class Turn:
    rules: Rules
    largest_set: int
    hand: tuple[str, ...]
    melds: tuple[Meld, ...]
    debts: tuple[str, ...]
    robbed: frozenset[int]  # the melds stolen from, where no wild may go back

    def spend(self, cards, meld, index, stolen=False):
        hand, debts = list(self.hand), list(self.debts)
        for card in cards:
            hand.remove(card)
            if card in debts:
                debts.remove(card)
        if stolen:
            hand.append("*")
            debts += ["*"] * (self.rules.stolen_wild == "meld")
        melds = (*self.melds[:index], meld, *self.melds[index + 1 :])
        robbed = self.robbed | {index} if stolen and not self.rules.wild_back else self.robbed
        return replace(
            self, hand=tuple(sorted(hand)), melds=melds, debts=tuple(sorted(debts)), robbed=robbed
        )


def plain(view, cards):
    return tuple(sorted("*" if view.is_wild(card) else card for card in cards))


def turn_of(view):
    melds = []
    for meld in view.melds:
        first, wilds = meld.cards[0].stands_for, tuple(card.wild for card in meld.cards)
        run = meld.kind == "run"
        melds.append(
            Meld("", first[-1], PLACES.index(first[:-1]), wilds)
            if run
            else Meld(first, "", 0, wilds)
        )
    largest = 4 * view.rules.packs_for(view.players) if view.rules.set_limit else 999
    plays = takewhile(lambda e: e.move.kind in ("meld", "lay", "steal"), view.history[::-1])
    robbed = frozenset(e.move.meld - 1 for e in plays if e.move.kind == "steal")
    if view.rules.wild_back or view.phase != "play":
        robbed = frozenset()
    hand, debts = plain(view, view.hand), plain(view, view.debts)
    return Turn(view.rules, largest, hand, tuple(melds), debts, robbed)


def new_melds(turn):
    rules = turn.rules
    for three in set(combinations(turn.hand, 3)):
        wilds = three.count("*")
        if (wilds < 3 or rules.all_wild_melds) and (wilds < 2 or not rules.one_wild):
            for reading in melds_of(three):
                if (rules.runs or reading[2].rank) and (rules.twos or not reading[2].has_a_two()):
                    yield reading


@cache
def melds_of(three):
    return list(readings_of(three))


def readings_of(three):
    naturals = [card for card in three if card != "*"]
    for rank in RANKS:
        if all(card[:-1] == rank for card in naturals):
            words = sorted(f"*={rank}" if card == "*" else card for card in three)
            yield words, three, Meld(rank, "", 0, tuple(card == "*" for card in three))
    for suit in {card[-1] for card in naturals} or "CDHS":
        for order in set(permutations(three)):
            for low in range(12):
                meld = Meld("", suit, low, tuple(card == "*" for card in order))
                roles = [meld.card_at(place) for place in range(3)]
                pairs = list(zip(order, roles, strict=True))
                if all(card in ("*", role) for card, role in pairs):
                    yield (
                        [f"*={role}" if card == "*" else card for card, role in pairs],
                        three,
                        meld,
                    )


def lay_offs(turn, meld, card):
    wild, size = card == "*", len(meld.wilds)
    if meld.rank:
        if size < turn.largest_set and (wild or card[:-1] == meld.rank):
            yield "", replace(meld, wilds=(*meld.wilds, wild))
    elif size < 13:
        if meld.card_at(-1) and (wild or card == meld.card_at(-1)):
            yield " low", replace(meld, low=meld.low - 1, wilds=(wild, *meld.wilds))
        if meld.card_at(size) and (wild or card == meld.card_at(size)):
            yield " high", replace(meld, wilds=(*meld.wilds, wild))


def steals(turn, meld, card):
    wilds, size = meld.wilds, len(meld.wilds)
    for place in range(size if card != "*" and turn.rules.steal != "off" else 0):
        if not wilds[place]:
            continue
        if card[:-1] == meld.rank or (meld.suit and card == meld.card_at(place)):
            yield place, replace(meld, wilds=(*wilds[:place], False, *wilds[place + 1 :]))
        elif meld.suit and turn.rules.steal == "either_end":
            if place == 0 and card == meld.card_at(size):
                yield place, replace(meld, low=meld.low + 1, wilds=(*wilds[1:], False))
            if place == size - 1 and card == meld.card_at(-1):
                yield place, replace(meld, low=meld.low - 1, wilds=(False, *wilds[:-1]))


def plays(turn):
    """Each play's notation, with the turn after it, whether or not that can be finished."""
    for words, cards, meld in new_melds(turn):
        yield "meld " + " ".join(words), turn.spend(cards, meld, len(turn.melds))
    for card in set(turn.hand):
        for index, meld in enumerate(turn.melds):
            for end, after in lay_offs(turn, meld, card):
                if (card != "*" or index not in turn.robbed) and (
                    turn.rules.twos or not after.has_a_two()
                ):
                    yield f"lay {card} m{index + 1}{end}", turn.spend([card], after, index)
            for place, after in steals(turn, meld, card):
                yield (
                    f"steal {card} m{index + 1}.{place + 1}",
                    turn.spend([card], after, index, True),
                )


@cache
def can_finish(turn):
    if not turn.debts:
        return bool(turn.hand) or turn.rules.last_card != "forbid"
    return any(can_finish(after) for _, after in plays(turn))


def finishing_plays(turn):
    return {text for text, after in plays(turn) if can_finish(after)}


def legal_plays(view):
    return finishing_plays(turn_of(view))


def may_take(view, depth):
    turn, taken = turn_of(view), view.pile[-depth:]
    owes = depth > 1 or view.top_is_debt or view.rules.pickup_pair
    debts = plain(view, taken[:1]) if owes else ()
    if view.rules.pickup_pair:
        same = [card for card in turn.hand if card != "*" and card[:-1] == taken[0][:-1]]
        if len(same) < 2:
            return False
    after = replace(turn, hand=plain(view, view.hand + taken), debts=debts)
    return bool(view.hand) and can_finish(after)


def plain_text(view, move):
    """A play of the engine's, in the form that `plays` gives."""
    words = str(move).split()
    for at, card in enumerate(move.cards, start=1):
        if view.is_wild(card):
            words[at] = words[at].replace(card, "*", 1)
    ranks = {word.removeprefix("*=") if "=" in word else word[:-1] for word in words[1:]}
    is_set = move.kind == "meld" and len(ranks) == 1
    return " ".join([words[0], *(sorted(words[1:]) if is_set else words[1:])])
