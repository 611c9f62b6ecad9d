"""The largest difference between the advised turn and a rival.

Each difference is weighed roughly in points. The weights only choose among claims that are true.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from rummy5000.bots.evaluation.patterns import completers, melded, partners, run_cards
from rummy5000.bots.memory import recall
from rummy5000.coach.reasons import claims
from rummy5000.coach.reasons.claims import Claim
from rummy5000.coach.reasons.turn import Turn, named
from rummy5000.engine.core.cards import CARD_OF, bit, count
from rummy5000.engine.core.legal import legal_plays
from rummy5000.engine.core.melds import picture
from rummy5000.engine.core.moves import Move
from rummy5000.engine.outcome import finish_reached
from rummy5000.engine.view import View

Weighed = Iterator[tuple[float, tuple[Claim, ...]]]

DECISIVE = 1e6
THEFT = 0.25  # the chance that one card at large steals a wild
# The chance of being caught with a card, by how many the smallest other hand has.
CAUGHT = (0.9, 0.6, 0.45, 0.35)
CAUGHT_LATER = 0.2


def explain(view: View, advised: Sequence[Move], rival: Sequence[Move]) -> tuple[Claim, ...]:
    """The claim that matters most, and any that set its scene. A turn is a draw, or is whole."""
    return _Comparison(view, advised, rival).largest()


def going_out(view: View) -> Claim:
    caught = sum(view.hand_sizes) > len(view.hand)
    return claims.GoesOut(caught and view.rules.going_out_bonus)


class _Comparison:
    def __init__(self, view: View, advised: Sequence[Move], rival: Sequence[Move]) -> None:
        self._view = view
        self._outlook = outlook = recall(view)
        self._ours, self._rival = Turn(outlook, advised), Turn(outlook, rival)
        self._wilds_mask = outlook.position.terms.wilds
        self._runs = run_cards(outlook.position.terms)
        self._wild = view.rules.value_wild
        self._fewest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
        hands_count = view.rules.going_out_bonus or view.rules.deduct_hand
        self._caught = hands_count * (*CAUGHT, CAUGHT_LATER)[min(self._fewest, len(CAUGHT))]

    def largest(self) -> tuple[Claim, ...]:
        ours, rival = self._ours, self._rival
        found = [*self._ending(), *self._points()]
        if not ours.ends_round and not rival.ends_round:
            found += [*self._pile(), *self._wilds(), *self._pairs()]
            if self._view.phase != "pickup":  # what follows a pickup is a decision of its own
                found += [*self._discards(), *self._openings()]
        elif self._view.last_turns and self._view.phase != "pickup":
            found += self._shedding()
        weight, best = max(found, key=lambda each: each[0], default=(0.0, ()))
        return (*self._scene(), *(best if weight > 0 else [claims.Judgement()]))

    def _scene(self) -> Iterator[Claim]:
        ours, rival = self._ours, self._rival
        if self._view.phase == "offer" and rival.discard and not ours.discard:
            yield claims.CallerDiscards()
        elif self._view.phase == "play" and not self._beyond(ours.scored, rival.scored):
            held = Counter(self._beyond(rival.scored, ours.scored)) & ours.kept
            if held:
                yield claims.Holds(tuple(held.elements()))

    def _ending(self) -> Weighed:
        ours, rival, view = self._ours, self._rival, self._view
        if ours.goes_out and not rival.goes_out:
            yield DECISIVE, (going_out(view),)
        elif rival.ends_round and not ours.ends_round:
            totals = [view.totals[seat] + hand.points for seat, hand in enumerate(rival.end.hands)]
            own = totals.pop(self._outlook.seat)
            if max(totals) > own:
                hopes = [total + self._wild for total in totals]
                near_the_end = finish_reached(hopes, view.rules, view.round_number)
                yield DECISIVE if near_the_end else 1, (claims.PlaysOn(own, max(totals)),)
        elif ours.floats and not rival.floats and not rival.ends_round:
            yield 0.3 * self._wild, (claims.Floats(),)
        elif rival.floats and ours.hand.size:
            yield 0.05 * self._wild, (claims.AvoidsFloating(),)

    def _points(self) -> Weighed:
        ours, rival = self._ours, self._rival
        instead: claims.Cards
        if rival.draws:
            stolen = {card: lost for card, lost in ours.stolen.items() if card in ours.taken}
            scored = ours.scored_by_pickup()
            cards, instead, more = tuple(card for card, _ in scored), (), sum(p for _, p in scored)
        else:
            stolen, more = ours.stolen, ours.points - rival.points
            cards = self._beyond(ours.scored, rival.scored)
            instead = self._beyond(rival.scored, ours.scored)
        thieves = tuple(card for card in stolen if card not in rival.stolen)
        lost = sum(stolen.values()) - sum(rival.stolen.values())
        if thieves and lost > 0:
            yield lost * (1 + 1 / (self._view.players - 1)), (claims.Steals(thieves, lost),)
        if cards and more > 0:
            yield more, (claims.Scores(cards, instead, more),)

    def _pile(self) -> Weighed:
        ours, rival, view = self._ours, self._rival, self._view
        if prizes := self._prizes_kept(ours, rival):
            worth = sum(map(view.value, prizes))
            yield 0.6 * worth, (claims.Gains(prizes, worth),)
        if len(rival.taken) <= len(ours.taken):
            return
        if aces := tuple(c for c in self._prizes_kept(rival, ours) if not view.is_wild(c)):
            worth = sum(map(view.value, aces))
            yield self._caught * worth, (claims.Stranded(aces, worth), *self._threat())
        points = sum(points for _, points in rival.scored_by_pickup())
        if len(rival.taken) > 1 and (extra := rival.hand.size - ours.hand.size) > 0:
            burden = claims.Burden(len(rival.taken), points, rival.hand.size)
            yield 0.1 * self._wild * int(extra), (burden,)
        earns = points >= self._wild / 2 or rival.stolen.keys() & rival.taken
        if ours.draws and not earns and not self._prizes_kept(rival, ours):
            odds = self._odds(or_play=not points)
            yield self._wild * odds.good / odds.unseen, (*self._pickup(), odds)

    def _wilds(self) -> Weighed:
        """Against a draw, only a wild that the pickup needs is held against it."""
        ours, rival = self._ours, self._rival
        if rival.draws:
            return
        before, after = list(ours.exposed()), list(rival.exposed())
        spent = self._beyond(rival.scored, ours.scored)
        if self._view.phase == "pickup":
            spent = tuple(card for card, _ in rival.scored_by_pickup() if card in spent)
        for wild, meld, thieves in after:
            if wild in spent and ours.hand.wilds > rival.hand.wilds:
                risk = self._view.value(wild) * THEFT * len(thieves)
                yield 2 * risk, (*self._pickup(), claims.ExposesWild(wild, meld, thieves))
        now, otherwise = (
            tuple(dict.fromkeys(card for *_, thieves in each for card in thieves))
            for each in (before, after)
        )
        if not ours.draws and (fewer := len(otherwise) - len(now)) > 0:
            yield self._wild * THEFT * fewer, (claims.GuardsWilds(now, otherwise),)

    def _pairs(self) -> Weighed:
        ours, rival = self._ours, self._rival
        unseen = self._outlook.unseen.naturals()
        cards = ours.hand.naturals()
        wanted = unseen & completers(cards, 0, self._runs)
        otherwise = unseen & completers(rival.hand.naturals(), 0, self._runs)
        more = int(count(wanted) - count(otherwise))
        for card in named(cards & ~rival.hand.once & ~melded(ours.hand)):
            if self._view.phase == "pickup" and card not in ours.taken:
                continue
            own = bit(CARD_OF[card])
            outs = {
                mate: completers(own | bit(CARD_OF[mate]), 0, self._runs) & wanted & ~otherwise
                for mate in named(cards & ~own)
            }
            if mates := tuple(mate for mate in outs if outs[mate]):
                needed = tuple(dict.fromkeys(out for mate in mates for out in named(outs[mate])))
                weight = min(more, len(needed)) * (0.03 * self._wild + 0.2 * self._view.value(card))
                yield weight, (claims.Pairs(card, mates, needed),)

    def _discards(self) -> Weighed:
        ours, rival = self._ours, self._rival
        if ours.discard == rival.discard:
            return
        weight, gift = self._gift(rival)
        if gift:
            yield weight - self._gift(ours)[0], (gift,)
        card, other = ours.discard, rival.discard
        if card is None or other is None:
            return
        yield from self._shedding()
        if not self._gift(ours)[1] and not gift:
            pairs, other_pairs = self._pairs_for(card), self._pairs_for(other)
            weight = 0.01 * self._wild * (other_pairs - pairs)
            yield weight, (claims.Safer(card, pairs, other, other_pairs),)

    def _shedding(self) -> Weighed:
        ours, rival = self._ours, self._rival
        card, other = ours.discard, rival.discard
        if card and other and card in rival.kept and rival.hand.worth() > ours.hand.worth():
            dearer = self._view.value(card) - self._view.value(other)
            yield self._caught * dearer, (claims.Sheds(card, dearer), *self._threat())

    def _pairs_for(self, card: str) -> int:
        held = (self._outlook.unseen.once | self._outlook.shown_by_others) & ~self._wilds_mask
        own = bit(CARD_OF[card])
        mates = named(held & partners(own, self._runs) & ~own)
        ways = (
            completers(own | bit(CARD_OF[mate]), 0, self._runs) & held & ~own & ~bit(CARD_OF[mate])
            for mate in mates
        )
        return sum(int(count(way)) for way in ways) // 2

    def _openings(self) -> Weighed:
        ours, rival = self._ours, self._rival
        if not self._beyond(rival.scored, ours.scored):
            return
        if opened := rival.at_large(rival.end.table.fits & ~ours.end.table.fits):
            yield 0.5 * sum(map(self._view.value, opened)), (claims.Opens(opened),)
        if not (wilds := rival.at_large(self._wilds_mask)):
            return
        if rival.end.table.room and not ours.end.table.room:
            yield 0.15 * self._wild, (claims.OpensToWilds(),)
        for card in self._beyond(rival.scored, ours.scored):
            own = CARD_OF[card]
            for index, meld in enumerate(ours.end.table.melds):
                if card in ours.kept and meld.fits & bit(own):
                    end = meld.end_for(own)
                    if meld.with_card(CARD_OF[wilds[0]], end, 0).steals & bit(own):
                        yield 0.1 * self._wild, (claims.Ambush(card, picture(meld, index)),)

    def _gift(self, turn: Turn) -> tuple[float, Claim | None]:
        """What a turn's discard visibly offers the others."""
        if turn.discard is None:
            return 0, None
        card, table, points = turn.discard, turn.end.table, self._view.value(turn.discard)
        own = bit(CARD_OF[card])
        if self._view.is_wild(card):
            return 1.5 * points, claims.Feeds(card, "wild", points)
        # Where a take needs a pair, a card is open to all only if it can be called.
        for_anyone = not self._view.rules.pickup_pair
        if table.steals & own and for_anyone:
            return self._wild, claims.Feeds(card, "steal", points)
        if table.fits & own and (for_anyone or self._view.calls_allowed):
            return 2 * points, claims.Feeds(card, "fits", points)
        if card[0] == "A" and for_anyone:
            return 0.6 * points, claims.Feeds(card, "ace", points)
        next_hand = self._outlook.memory.shown[turn.end.left_of(self._outlook.seat)].naturals()
        runs = self._runs if for_anyone else 0
        if known := named(next_hand & partners(own, runs) & ~own):
            makes_a_meld = completers(next_hand, 0, runs) & own
            return (3 if makes_a_meld else 0.5) * points, claims.Feeds(card, "known", points, known)
        return 0, None

    def _odds(self, or_play: bool) -> claims.DrawOdds:
        """A card counts as playing only where it needs no wild."""
        view, unseen = self._view, self._outlook.unseen
        good = 0
        for card in named(unseen.once):
            drawn = self._outlook.after_drawing(CARD_OF[card]).position
            plays = [move for move in map(Move, legal_plays(drawn)) if card in move.cards]
            if view.is_wild(card) or any(
                (or_play or move.kind == "steal") and not any(map(view.is_wild, move.cards))
                for move in plays
            ):
                good += unseen.copies(CARD_OF[card])
        return claims.DrawOdds(good, unseen.size, or_play)

    def _pickup(self) -> list[Claim]:
        points = sum(points for _, points in self._rival.scored_by_pickup())
        return [claims.TakeScores(deepest, points) for deepest in self._rival.taken[:1]]

    def _threat(self) -> list[Claim]:
        looming = self._fewest < len(CAUGHT) and self._view.went_out is None
        return [claims.Threat(self._fewest)] if looming else []

    def _prizes_kept(self, turn: Turn, other: Turn) -> tuple[str, ...]:
        kept = (Counter(turn.taken) - Counter(other.taken)) & turn.kept
        return tuple(card for card in kept.elements() if card[0] == "A" or self._view.is_wild(card))

    def _beyond(self, cards: Counter[str], others: Counter[str]) -> tuple[str, ...]:
        """The cards that are not among the others, where one wild is as good as its like."""
        view = self._view
        spare = Counter(
            view.value(card) for card in (others - cards).elements() if view.is_wild(card)
        )
        found = []
        for card in (cards - others).elements():
            if view.is_wild(card) and spare[view.value(card)]:
                spare[view.value(card)] -= 1
            else:
                found.append(card)
        return tuple(found)
