"""The largest difference between a better turn and a rival.

Each difference is weighed roughly in points. The weights only choose among sentences that are true.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from rummy5000.bots.evaluation.patterns import completers, melded, run_cards
from rummy5000.bots.memory import recall
from rummy5000.coach.odds import could_play, helpful_draws
from rummy5000.coach.reasons import sentences as say
from rummy5000.coach.reasons.sentences import Reason
from rummy5000.coach.reasons.turn import Turn, named
from rummy5000.engine.core.cards import CARD_OF, bit, count
from rummy5000.engine.core.moves import Move
from rummy5000.engine.outcome import finish_reached
from rummy5000.engine.view import View

Weighed = Iterator[tuple[float, tuple[Reason, ...]]]

DECISIVE = 1e6
THEFT = 0.25  # the chance that one card at large steals a wild
# The chance of being caught with a card, by how many the smallest other hand has.
CAUGHT = (0.9, 0.6, 0.45, 0.35)
CAUGHT_LATER = 0.2


def explain(view: View, better: Sequence[Move], rival: Sequence[Move]) -> tuple[Reason, ...]:
    """The reason that matters most, and any that set its scene. A turn is a draw, or is whole.

    Of a rival pickup it tells only what holds however the turn would have gone on.
    """
    return _Comparison(view, better, rival).largest()


class _Comparison:
    def __init__(self, view: View, better: Sequence[Move], rival: Sequence[Move]) -> None:
        self._view = view
        self._outlook = outlook = recall(view)
        self._ours, self._rival = Turn(outlook, better), Turn(outlook, rival)
        # Cards that the rival plays, where the better turn differs only in keeping them.
        held = Counter(self._beyond(self._rival, self._ours)) & self._ours.kept
        only_holds = view.phase == "play" and not self._beyond(self._ours, self._rival)
        self._held = list(held.elements()) if only_holds else []
        self._runs = run_cards(outlook.position.terms)
        self._wild = view.rules.value_wild
        self._fewest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
        hands_count = view.rules.going_out_bonus or view.rules.deduct_hand
        self._caught = hands_count * (*CAUGHT, CAUGHT_LATER)[min(self._fewest, len(CAUGHT))]

    def largest(self) -> tuple[Reason, ...]:
        ours, rival, phase = self._ours, self._rival, self._view.phase
        if ours.goes_out and not rival.goes_out:
            return (say.goes_out(self._view),)
        if phase == "pickup":
            found = [*self._deeper(), *self._shallower()]
        else:
            found = [*self._ending(), *self._steals(), *self._points(), *self._shedding()]
            if not ours.ends_round and not rival.ends_round:
                found += [*self._wilds(), *self._pairs(), *self._gifts(), *self._openings()]
        weight, best = max(found, key=lambda each: each[0], default=(0.0, ()))
        return (*self._scene(), *(best if weight > 0 else [say.JUDGEMENT]))

    def _scene(self) -> Iterator[Reason]:
        ours, rival, view = self._ours, self._rival, self._view
        only_discards = not view.rules.caller_may_meld
        if view.phase == "offer" and rival.discard and not ours.discard and only_discards:
            yield say.CALLER_DISCARDS
        elif self._held:
            yield say.HOLDS.of(cards=self._held)

    def _deeper(self) -> Weighed:
        """What the better turn gets from the cards that only it takes."""
        ours, view = self._ours, self._view
        extra = ours.taken[: max(0, len(ours.taken) - len(self._rival.taken))]
        if scored := ours.scored_by_pickup(extra):
            cards, points = [card for card, _ in scored], sum(points for _, points in scored)
            yield points, (say.PICKUP_SCORES.of(card=extra[0], cards=cards, points=points),)
        for thief in ours.stolen.keys() & extra:
            yield 2 * ours.stolen[thief], (say.STEALS.of(card=thief, points=ours.stolen[thief]),)
        kept = (Counter(extra) & ours.kept).elements()
        if prizes := [card for card in kept if card[0] == "A" or view.is_wild(card)]:
            worth = sum(map(view.value, prizes))
            yield 0.6 * worth, (say.GAINS.of(cards=prizes, points=worth),)
        if extra and not ours.ends_round:
            yield from self._pairs_with(extra, self._outlook.position.hand().naturals())

    def _shallower(self) -> Weighed:
        """What speaks against the rival's deeper pickup, and for a draw."""
        taken, start = self._rival.taken, self._outlook.position
        if len(taken) <= len(self._ours.taken):
            return
        against = []
        if len(taken) > 2:
            against.append(say.BURDEN.of(card=taken[0], count=len(taken)))
        elif len(taken) == 1 and not could_play(start.hand(), CARD_OF[taken[0]], start.table):
            against.append(say.IDLE.of(card=taken[0]))
        unseen = self._outlook.unseen.size
        # Where any card at all would do, that is no reason to draw.
        if self._ours.draws and 0 < (good := len(helpful_draws(self._outlook))) < unseen:
            against.append(say.draw_odds(good, unseen))
        if against:
            yield 1, tuple(against)

    def _ending(self) -> Weighed:
        ours, rival, view = self._ours, self._rival, self._view
        if view.last_turns:
            return
        if rival.ends_round and not ours.ends_round:
            totals = [view.totals[seat] + hand.points for seat, hand in enumerate(rival.end.hands)]
            own = totals.pop(self._outlook.seat)
            if max(totals) > own:
                hopes = [total + self._wild for total in totals]
                near_the_end = finish_reached(hopes, view.rules, view.round_number)
                yield DECISIVE if near_the_end else 1, (say.BEHIND.of(own=own, leader=max(totals)),)
        elif ours.floats and not rival.floats and not rival.ends_round:
            yield 0.3 * self._wild, (say.FLOATS,)
        elif rival.floats and ours.hand.size:
            yield 0.05 * self._wild, (say.SHUT_OUT,)

    def _steals(self) -> Weighed:
        """A steal is what the points come from, so it always outweighs them."""
        ours, rival = self._ours, self._rival
        more = float(ours.points - rival.points)
        if sum(ours.stolen.values()) > sum(rival.stolen.values()):
            for thief, worth in ours.stolen.items():
                if thief not in rival.stolen:
                    yield worth + max(worth, more), (say.STEALS.of(card=thief, points=worth),)

    def _points(self) -> Weighed:
        cards, more = self._beyond(self._ours, self._rival), self._ours.points - self._rival.points
        if cards and more > 0:
            yield float(more), (say.SCORES_MORE.of(cards=cards, points=more),)

    def _wilds(self) -> Weighed:
        if self._rival.stolen.keys() - self._ours.stolen.keys():
            return  # the better turn leaves that wild with an opponent, so has none to guard
        ours, theirs = list(self._ours.exposed()), list(self._rival.exposed())
        anyway = {card for *_, thieves in ours for card in thieves}
        fewer = sum(len(each[2]) for each in theirs) - sum(len(each[2]) for each in ours)
        for wild, meld, thieves in theirs:
            if fewer > 0 and not anyway & set(thieves):
                risk = self._view.value(wild) * THEFT * min(fewer, len(thieves))
                yield 2 * risk, (say.EXPOSES.of(card=wild, meld=meld.name, any_of=thieves),)

    def _pairs(self) -> Weighed:
        hand, other = self._ours.hand, self._rival.hand
        kept = named(hand.naturals() & ~other.once)
        meant = [card for card in kept if card in self._held or not self._held]
        yield from self._pairs_with(meant, other.naturals())

    def _pairs_with(self, cards: Sequence[str], otherwise: int) -> Weighed:
        """Of cards that only the better turn keeps, where the rival keeps the mask `otherwise`."""
        hand, unseen = self._ours.hand, self._outlook.unseen.naturals()
        wanted, anyway = (unseen & self._completers(each) for each in (hand.naturals(), otherwise))
        for card in cards:
            own = bit(CARD_OF[card]) & hand.naturals() & ~melded(hand)
            outs = {
                mate: self._completers(own | bit(CARD_OF[mate])) & wanted & ~anyway
                for mate in named(hand.naturals() & ~own)
            }
            if mates := [mate for mate in outs if outs[mate]]:
                needed = list(dict.fromkeys(out for mate in mates for out in named(outs[mate])))
                more = min(int(count(wanted) - count(anyway)), len(needed))
                weight = more * (0.03 * self._wild + 0.2 * self._view.value(card))
                yield weight, (say.PAIRS.of(card=card, cards=mates, any_of=needed),)

    def _completers(self, cards: int) -> int:
        return int(completers(cards, 0, self._runs))

    def _shedding(self) -> Weighed:
        ours, rival, view = self._ours, self._rival, self._view
        card, other = ours.discard, rival.discard
        if card and other and card in rival.kept and rival.hand.worth() > ours.hand.worth():
            looming = self._fewest < len(CAUGHT) and view.went_out is None
            threat = [say.threat(self._fewest)] if looming else []
            dearer = view.value(card) - view.value(other)
            yield self._caught * dearer, (say.SHEDS.of(card=card, points=view.value(card)), *threat)

    def _openings(self) -> Weighed:
        ours, rival = self._ours, self._rival
        opened = rival.at_large(rival.end.table.fits & ~ours.end.table.fits)
        if opened and self._held:
            yield 0.5 * sum(map(self._view.value, opened)), (say.OPENS.of(any_of=opened),)

    def _gifts(self) -> Weighed:
        weight, gift = self._gift(self._rival)
        if gift and self._ours.discard != self._rival.discard:
            yield weight - self._gift(self._ours)[0], (gift,)

    def _gift(self, turn: Turn) -> tuple[float, Reason | None]:
        """What a turn's discard visibly offers the others."""
        if turn.discard is None:
            return 0, None
        card, view, table = turn.discard, self._view, turn.end.table
        own, points = bit(CARD_OF[card]), view.value(card)
        gives_away = say.GIVES_AWAY.of(card=card, points=points)
        if view.is_wild(card):
            return 2 * points, gives_away
        if table.steals & own and not view.rules.pickup_pair:
            return 2 * self._wild, say.GIVES_A_STEAL.of(card=card)
        if table.fits & own and view.calls_allowed:
            return 1.5 * points + 10, say.GIVES_A_CALL.of(card=card)
        shown = self._outlook.memory.shown[turn.end.left_of(self._outlook.seat)]
        for pair in combinations(named(shown.naturals() & ~own), 2):
            if self._completers(bit(CARD_OF[pair[0]]) | bit(CARD_OF[pair[1]])) & own:
                return 3 * points, say.FEEDS.of(card=card, cards=pair)
        return (0.6 * points, gives_away) if card[0] == "A" else (0, None)

    def _beyond(self, turn: Turn, other: Turn) -> tuple[str, ...]:
        """The cards that only the first turn scores, where one wild is as good as its like."""
        view, cards, others = self._view, turn.scored, other.scored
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
