"""Checks the coach's claims against the position, from views alone and with none of its code."""

from collections import Counter
from itertools import combinations
from random import Random

from rummy5000 import Round
from rummy5000.coach.reasons import claims
from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.deal import full_deck

LADDER = (*RANKS, "A")


class After:
    """The seat's view after a turn. A draw's card is unknown, so a draw changes nothing."""

    def __init__(self, before, moves):
        self.draws = bool(moves) and moves[0].kind == "draw"
        round_, self.stolen = Round.sample(before, Random(1)), Counter()
        for move in () if self.draws else moves:
            if move.kind == "steal":
                wild = round_.view(None).melds[move.meld - 1].cards[move.place - 1]
                self.stolen[move.cards[0]] += wild.points * (wild.owner != before.seat)
            round_.play(move)
        self.view = view = round_.view(before.seat)
        self.hand = view.hand
        self.out = view.went_out == view.seat
        self.floats = not view.hand and not view.over and view.went_out is None
        self.points = view.points[view.seat] - before.points[view.seat]
        self.scored = owned(view) - owned(before)
        self.taken = before.pile[len(before.pile) - moves[0].count :] if moves else ()
        self.discard = moves[-1].cards[0] if moves and moves[-1].kind == "discard" else None
        laid = Counter(card.card for meld in view.melds for card in meld.cards)
        self.at_large = Counter(full_deck(view.rules, view.players)) - laid - Counter(view.hand)

    def thieves(self, owner=None, melds=None):
        return {
            thief
            for meld in melds or self.view.melds
            for place, card in enumerate(meld.cards)
            if card.wild and owner in (None, card.owner)
            for thief in self.at_large
            if steals(thief, meld, place, self.view)
        }

    def fits(self, card):
        return any(fits(card, meld, self.view) for meld in self.view.melds)


def owned(view):
    return Counter(c.card for meld in view.melds for c in meld.cards if c.owner == view.seat)


def beside(meld):
    """The cards below and above a run."""
    first = meld.cards[0].stands_for
    low, suit = RANKS.index(first[:-1]), first[-1]
    high = low + len(meld.cards)
    return LADDER[low - 1] + suit if low else None, LADDER[high] + suit if high < 14 else None


def has_room(meld, view):
    if meld.kind == "run":
        return len(meld.cards) < 13
    return not view.rules.set_limit or len(meld.cards) < 4 * view.rules.packs_for(view.players)


def fits(card, meld, view):
    if view.is_wild(card) or not has_room(meld, view):
        return False
    return card in beside(meld) if meld.kind == "run" else card[:-1] == meld.cards[0].stands_for


def steals(card, meld, place, view):
    if view.rules.steal == "off" or view.is_wild(card):
        return False
    if meld.cards[place].stands_for in (card, card[:-1]):
        return True
    if meld.kind == "set" or view.rules.steal != "either_end":
        return False
    below, above = beside(meld)
    return (place, card) in ((0, above), (len(meld.cards) - 1, below))


def is_meld(view, *cards):
    ranks = {card[:-1] for card in cards}
    in_a_row = any(ranks == set(LADDER[low : low + 3]) for low in range(12))
    return len(ranks) == 1 or (
        view.rules.runs and in_a_row and len({card[-1] for card in cards}) == 1
    )


def go_together(view, card, other):
    thirds = [rank + card[-1] for rank in RANKS]
    return any(is_meld(view, card, other, third) for third in thirds)


def shown(view, seat):
    """The cards that everyone has seen go into a hand, and not come out."""
    cards = Counter([view.upcards[seat]])
    if view.extra_card and seat == view.dealer:
        cards[view.extra_card] += 1
    for event in (event for event in view.history if event.seat == seat):
        cards -= Counter(event.move.cards)
        cards += Counter(event.cards if event.move.kind in ("take", "steal") else ())
    return cards


def unseen(view):
    others = (shown(view, seat) for seat in range(view.players) if seat != view.seat)
    return After(view, ()).at_large - Counter(view.pile) - sum(others, Counter())


def within(cards, counted):
    return bool(cards) and not Counter(cards) - Counter(counted)


def pickup_points(view, turn):
    """Bounds on what a pickup adds: at least its own cards that scored, at most the whole turn."""
    own = (Counter(turn.taken) & turn.scored) - Counter(view.hand)
    least = sum(
        min(c.points for m in turn.view.melds for c in m.cards if c.card == card) for card in own
    )
    return range(least, sum(map(view.value, turn.scored.elements())) + 1)


def holds(claim, view, advised, rival):
    """Whether a claim is true of the advised turn and its rival, in this position."""
    ours, other, seat = After(view, advised), After(view, rival), view.seat
    sizes = [size for each, size in enumerate(view.hand_sizes) if each != seat]
    match claim:
        case claims.GoesOut(catches):
            return ours.out and catches == (view.rules.going_out_bonus and sum(sizes) > 0)
        case claims.PlaysOn(own, leader):
            totals = [sum(pair) for pair in zip(view.totals, other.view.points, strict=True)]
            ended = (other.view.over or other.out) and not (ours.view.over or ours.out)
            return ended and totals[seat] == own < leader == max(totals)
        case claims.Steals(thieves, points):
            only_ours = all(ours.stolen[card] and not other.stolen[card] for card in thieves)
            if other.draws:
                return (
                    only_ours
                    and within(thieves, ours.taken)
                    and points == sum(ours.stolen[card] for card in thieves)
                )
            return only_ours and points == ours.stolen.total() - other.stolen.total() > 0
        case claims.Scores(cards, instead, points) if other.draws:
            return (
                within(cards, ours.scored) and not instead and points in pickup_points(view, ours)
            )
        case claims.Scores(cards, instead, points):
            swapped = not instead or within(instead, other.scored - ours.scored)
            return (
                within(cards, ours.scored - other.scored)
                and swapped
                and points == ours.points - other.points > 0
            )
        case claims.Gains(cards, points):
            return gained(cards, points, ours, other, view)
        case claims.Stranded(cards, points):
            counts = view.rules.going_out_bonus or view.rules.deduct_hand
            return counts and gained(cards, points, other, ours, view)
        case claims.Floats():
            return ours.floats and not other.floats
        case claims.AvoidsFloating():
            return other.floats and bool(ours.hand)
        case claims.Holds(cards):
            return within(cards, other.scored - ours.scored) and within(cards, ours.hand)
        case claims.ExposesWild(wild, meld, thieves):
            kept = sum(map(view.is_wild, ours.hand)) > sum(map(view.is_wild, other.hand))
            laid = meld in other.view.melds and any(
                c.card == wild and c.owner == seat for c in meld.cards
            )
            return kept and laid and within(thieves, other.thieves(seat, [meld]))
        case claims.GuardsWilds(thieves, otherwise):
            counted = (ours.thieves(seat), other.thieves(seat))
            return counted == (set(thieves), set(otherwise)) and len(thieves) < len(otherwise)
        case claims.Opens(cards):
            return within(cards, other.at_large) and all(
                other.fits(card) and not ours.fits(card) for card in cards
            )
        case claims.OpensToWilds():
            room = [any(has_room(m, view) for m in turn.view.melds) for turn in (ours, other)]
            return room == [False, True] and any(map(view.is_wild, other.at_large))
        case claims.Ambush(card, meld):
            kept = card in ours.hand and card in other.scored and view.rules.steal != "off"
            return kept and fits(card, meld, view) and any(map(view.is_wild, other.at_large))
        case claims.Feeds(card, how, points, known):
            next_hand = shown(view, (seat + 1) % view.players)
            offered = {
                "wild": view.is_wild(card),
                "ace": card[0] == "A",
                "steal": card in other.thieves(),
                "fits": other.fits(card),
                "known": within(known, next_hand)
                and all(go_together(view, card, k) for k in known),
            }
            return (
                offered[how]
                and card == other.discard != ours.discard
                and points == view.value(card)
            )
        case claims.Safer(card, pairs, rival_card, rival_pairs):
            held = [c for c in After(view, ()).at_large - Counter(view.pile) if not view.is_wild(c)]
            counts = [
                sum(
                    is_meld(view, each, *pair) for pair in combinations(held, 2) if each not in pair
                )
                for each in (ours.discard, other.discard)
            ]
            named = (card, rival_card) == (ours.discard, other.discard)
            return named and counts == [pairs, rival_pairs] and pairs < rival_pairs
        case claims.Sheds(card, points):
            dearer = view.value(card) - view.value(other.discard)
            return card == ours.discard and card in other.hand and points == dearer > 0
        case claims.Threat(cards):
            return cards == min(sizes) <= 3 and view.went_out is None
        case claims.Pairs(card, mates, outs):
            melds = all(any(is_meld(view, card, mate, out) for mate in mates) for out in outs)
            kept = within((card, *mates), ours.hand) and card not in other.hand
            return melds and kept and within(outs, unseen(view))
        case claims.Loose(card):
            mates = (c for c in ours.hand if not view.is_wild(c) and go_together(view, card, c))
            return (
                card == ours.discard
                and not ours.fits(card)
                and not view.is_wild(card)
                and not any(mates)
            )
        case claims.Burden(taken, points, left):
            more = taken == len(other.taken) > len(ours.taken)
            return (
                more
                and points in pickup_points(view, other)
                and left == len(other.hand) > len(ours.hand)
            )
        case claims.TakeScores(deepest, points):
            return deepest == other.taken[0] and points in pickup_points(view, other)
        case claims.DrawOdds(good, total, or_play):
            cards = list(unseen(view).elements())
            return (
                ours.draws
                and total == len(cards)
                and good == sum(helps(card, view, or_play) for card in cards)
            )
        case claims.CallerDiscards():
            return rival[0].kind == "rummy" and other.discard is not None
        case claims.MustMeld(card):
            return card in view.debts
        case claims.Forced(why):
            floating = view.phase == "pickup" and not view.hand and view.went_out is None
            return len(view.legal_moves) == 1 and (
                why == "other" or (ours.draws and floating == (why == "floating"))
            )
        case claims.Judgement():
            return not ours.out or other.out


def gained(cards, points, turn, other, view):
    prizes = all(card[0] == "A" or view.is_wild(card) for card in cards)
    taken = within(cards, Counter(turn.taken) - Counter(other.taken))
    return prizes and taken and within(cards, turn.hand) and points == sum(map(view.value, cards))


def helps(card, view, or_play):
    """Deals the card to the top of the stock, draws it, and looks at the legal moves."""
    if view.is_wild(card):
        return True
    rng = Random(0)
    while True:
        round_ = Round.sample(view, rng)
        deck = list(round_.deck)
        top = len(deck) - view.stock
        if card in deck[top:]:
            break
    place = deck.index(card, top)
    deck[top], deck[place] = card, deck[top]
    round_ = Round(view.players, view.dealer, deck, view.rules)
    for move in (*(event.move for event in view.history), "draw"):
        round_.play(move)
    kinds = ("steal", "meld", "lay") if or_play else ("steal",)
    plays = (move for move in round_.legal_moves() if move.kind in kinds and card in move.cards)
    return any(not any(map(view.is_wild, move.cards)) for move in plays)
