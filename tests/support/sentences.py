"""Checks the coach's English sentences as a player would read them, by the engine alone."""

import re
from collections import Counter
from random import Random

from rummy5000 import Round
from rummy5000.engine.core.cards import CARD_OF, RANKS, tidy
from rummy5000.engine.core.legal import legal_plays
from rummy5000.engine.core.moves import Move
from rummy5000.engine.core.position import PLAY
from rummy5000.engine.deal import full_deck
from rummy5000.engine.notation.readings import meld_readings, roles_of
from rummy5000.engine.round import position_of

CARD = r"(?:(?:10|[2-9AJQK])[♣♦♥♠]|joker)"
CARDS = rf"({CARD}(?:(?:, | and | or ){CARD})*)"
POINTS = r"([\d,]+) points?"
CHECKS = {}


def sentence(pattern):
    return lambda check: CHECKS.setdefault(re.compile(pattern + r"\.(?: |$)"), check)


def read(text, told):
    """Each sentence's kind, and whether it is true."""
    while text:
        [(found, check)] = [(m, check) for each, check in CHECKS.items() if (m := each.match(text))]
        yield check.__name__, bool(check(told, *map(value_of, found.groups())))
        text = text[found.end() :]


def value_of(words):
    if words is None or words.replace(",", "").isdigit():
        return words and int(words.replace(",", ""))
    cards = ["JK" if card == "joker" else tidy(card) for card in re.findall(CARD, words)]
    return cards or words


class After:
    """The seat's view after some moves. A draw's card is unknown, so a draw changes nothing."""

    def __init__(self, before, moves):
        self.round, self.stolen = Round.sample(before, Random(1)), {}
        self.draws = bool(moves) and moves[0].kind == "draw"
        for move in () if self.draws else moves:
            if move.kind == "steal":
                wild = self.round.view(None).melds[move.meld - 1].cards[move.place - 1]
                self.stolen.setdefault(move.cards[0], []).append(wild)
            self.round.play(move)
        self.view = view = self.round.view(before.seat)
        self.points = view.points[view.seat] - before.points[view.seat]
        self.scored = owned(view) - owned(before)
        self.taken = before.pile[len(before.pile) - moves[0].count :] if moves else ()
        self.discard = moves[-1].cards[0] if moves and moves[-1].kind == "discard" else None
        self.floats = not view.hand and view.went_out != view.seat
        laid = Counter(card.card for meld in view.melds for card in meld.cards)
        self.at_large = Counter(full_deck(view.rules, view.players)) - laid - Counter(view.hand)

    def plays_with(self, card):
        """The lay-offs and steals that someone who held the card could make with it."""
        position = position_of(self.round)
        position.phase, position.debt, position.wild_debts, position.closed = PLAY, -1, 0, 0
        for name in (card, "JK", "JK"):  # so that no rule on the last card stands in the way
            position.hand().add(CARD_OF[name])
        plays = map(Move, legal_plays(position))
        return [move for move in plays if move.kind != "meld" and move.cards == (card,)]

    def steals_with(self, card):
        steals = (move for move in self.plays_with(card) if move.kind == "steal")
        return [(m := self.view.melds[move.meld - 1], m.cards[move.place - 1]) for move in steals]

    def fits(self, card):
        return any(move.kind == "lay" for move in self.plays_with(card))


class Told:
    """`turn` is advised. A hint speaks of its first `step`, and a review of the `rival` played."""

    def __init__(self, view, turn, step=(), rival=()):
        self.view, self.step = view, step
        self.now, self.ours = After(view, ()), After(view, turn)
        self.rival = After(view, rival) if rival else None
        self.others = [size for seat, size in enumerate(view.hand_sizes) if seat != view.seat]

    def could_play(self, card):
        """Tries every order of plays, with the card added to the hand."""
        start = position_of(self.now.round)
        start.hand().add(CARD_OF[card])
        start.phase = PLAY
        waiting, seen = [start], set()
        while waiting:
            position = waiting.pop()
            plays = legal_plays(position)
            if any(card in Move(play).cards for play in plays):
                return True
            for after in map(position.after, plays):
                hand, table = after.hand(), after.table
                key = hand.naturals(), hand.size, table.fits, table.steals, after.wild_debts
                if after.phase == PLAY and after.seat == start.seat and key not in seen:
                    seen.add(key)
                    waiting.append(after)
        return False

    def is_meld(self, *cards):
        position, codes = position_of(self.now.round), [CARD_OF[card] for card in cards]
        readings = meld_readings(position, codes, roles_of(position, codes))
        return any(self.view.rules.runs or not reading.is_run for reading in readings)

    def shown(self, seat):
        """The cards that everyone has seen go into a hand, and not come out."""
        view = self.view
        cards = Counter([view.upcards[seat]])
        if view.extra_card and seat == view.dealer:
            cards[view.extra_card] += 1
        for event in (event for event in view.history if event.seat == seat):
            cards -= Counter(event.move.cards)
            cards += Counter(event.cards if event.move.kind in ("take", "steal") else ())
        return cards

    def unseen(self):
        others = (self.shown(s) for s in range(self.view.players) if s != self.view.seat)
        return self.now.at_large - Counter(self.view.pile) - sum(others, Counter())

    def in_step(self, card):
        """A hint's reason may speak only of the step in hand."""
        return not self.step or any(card in move.cards for move in self.step)

    def keeps(self, card):
        """The card is what the advice does not throw."""
        return self.ours.discard != card and (not self.rival or self.rival.discard == card)


def owned(view):
    return Counter(c.card for meld in view.melds for c in meld.cards if c.owner == view.seat)


def within(cards, counted):
    return not Counter(cards) - Counter(counted)


@sentence("No one thing decides it: the expert prefers this on balance")
def judgement(told):
    return told.ours.view.went_out != told.view.seat or told.rival.view.went_out == told.view.seat


@sentence("It is the only move you have")
def only_move(told):
    return len(told.view.legal_moves) == 1


@sentence("(Nothing in the pile can be taken|You are floating, so you cannot take from the pile)")
def no_pickup(told, words):
    takes = any(move.kind == "take" for move in told.view.legal_moves)
    return not takes and ("floating" in words) == (not told.view.hand)


@sentence("Playing every card leaves you floating, with none to be caught with")
def floats(told):
    return told.ours.floats


@sentence("Playing every card would leave you floating, and shut out of the pile")
def shut_out(told):
    return told.view.rules.last_card == "float" and told.ours.view.hand


@sentence("Whoever calls has to discard")
def caller_discards(told):
    [call, *_] = (move for move in told.view.legal_moves if move.kind == "rummy")
    return After(told.view, [call]).view.phase == "discard"


@sentence("You can go out this turn(, and score the cards left in other hands)?")
def goes_out(told, catches):
    caught = told.view.rules.going_out_bonus and sum(told.others) > 0
    return told.ours.view.went_out == told.view.seat and bool(catches) == caught


@sentence(
    r"Ending the round now would leave you behind: ([\d,]+) to ([\d,]+), before hands are counted"
)
def behind(told, own, leader):
    if not told.rival:
        return own < leader and not told.ours.view.over
    totals = list(map(sum, zip(told.view.totals, told.rival.view.points, strict=True)))
    return totals[told.view.seat] == own < leader == max(totals) and not told.ours.view.over


@sentence(f"You must meld the {CARDS} this turn")
def owed(told, cards):
    return within(cards, told.view.debts) and told.in_step(cards[0])


@sentence(f"The {CARDS} steals an opponent’s wild, which is worth {POINTS}")
def steals(told, cards, points):
    wilds = [(w.owner != told.view.seat, w.points) for w in told.ours.stolen[cards[0]]]
    return (True, points) in wilds and (cards[0] in told.ours.taken or told.in_step(cards[0]))


@sentence(f"The {CARDS} frees a wild of yours to play again")
def frees(told, cards):
    return told.in_step(cards[0]) and told.ours.stolen[cards[0]][0].owner == told.view.seat


@sentence(f"This scores {POINTS}")
def scores(told, points):
    return After(told.view, told.step).points == points


@sentence("When the turn is over, no card can steal a wild from that meld")
def safe_wilds(told):
    number = told.step[0].meld or len(told.view.melds) + 1
    stolen = (meld for card in told.ours.at_large for meld, _ in told.ours.steals_with(card))
    return all(meld.number != number for meld in stolen)


@sentence(f"The better turn plays the {CARDS}, and scores {POINTS} more")
def scores_more(told, cards, points):
    ours, rival = told.ours, told.rival
    return within(cards, ours.scored - rival.scored) and points == ours.points - rival.points > 0


@sentence(f"Taking the {CARDS} lets you play the {CARDS}, for {POINTS}")
def pickup_scores(told, deepest, cards, points):
    laid = [card for meld in told.ours.view.melds for card in meld.cards if card.card in cards]
    least = sum(min(card.points for card in laid if card.card == name) for name in cards)
    right = least <= points <= sum(map(told.view.value, cards))  # a low ace may score less
    return told.ours.taken[0] == deepest[0] and within(cards, told.ours.scored) and right


@sentence(f"The pile gives you the {CARDS}, worth {POINTS} once on the table")
def gains(told, cards, points):
    return within(cards, told.ours.taken) and points == sum(map(told.view.value, cards))


@sentence(f"The {CARDS} could not go on the table this turn")
def idle(told, cards):
    return told.view.pile[-1] == cards[0] and not told.could_play(cards[0])


@sentence(rf"Digging to the {CARDS} brings (\d+) cards into your hand")
def burden(told, cards, count):
    return told.view.pile[-count] == cards[0] and count > len(told.ours.taken)


@sentence(r"Of the (\d+) cards you have not seen, (\d+) (?:is|are) wild or could be played at once")
def draw_odds(told, total, good):
    unseen = told.unseen()
    helps = (n for card, n in unseen.items() if told.view.is_wild(card) or told.could_play(card))
    return told.ours.draws and total == unseen.total() and good == sum(helps) > 0


@sentence(f"Hold the {CARDS} for now")
def holds(told, cards):
    return within(cards, told.ours.view.hand) and (
        not told.rival or within(cards, told.rival.scored)
    )


@sentence(f"On (the (?:set|run) of \\w+), the wild {CARDS} could be stolen with the {CARDS}")
def exposes(told, name, wild, thieves):
    """In a hint, the wild is one that is held, so there is no meld to look at."""
    if not told.rival:
        return wild[0] in told.ours.view.hand or wild[0] in owned(told.view)
    return within(thieves, told.rival.at_large) and all(
        any(
            (str(meld.name), laid.card, laid.owner) == (name, wild[0], told.view.seat)
            for meld, laid in told.rival.steals_with(thief)
        )
        for thief in thieves
    )


@sentence(f"Then the {CARDS} will have no meld to be laid off on")
def opens(told, cards):
    rival = told.rival
    return all(not told.ours.fits(card) and (not rival or rival.fits(card)) for card in cards)


@sentence(f"Keeping the {CARDS} with your {CARDS} lets the {CARDS} make a meld")
def pairs(told, card, mates, outs):
    melds = all(any(told.is_meld(*card, mate, out) for mate in mates) for out in outs)
    return melds and within(card + mates, told.ours.view.hand) and within(outs, told.unseen())


@sentence(f"The {CARDS} pairs with nothing in your hand, and fits no meld")
def loose(told, cards):
    [card], hand = cards, [c for c in told.ours.view.hand if not told.view.is_wild(c)]
    thirds = [rank + card[-1] for rank in RANKS if not told.view.is_wild(rank + card[-1])]
    paired = any(told.is_meld(card, other, third) for other in hand for third in thirds)
    return told.ours.discard == card and not paired and not told.ours.plays_with(card)


@sentence(f"The {CARDS} is {POINTS} to be caught with")
def sheds(told, cards, points):
    counts = told.view.rules.going_out_bonus or told.view.rules.deduct_hand
    return counts and told.ours.discard == cards[0] and points == told.view.value(cards[0])


@sentence(r"An opponent (?:is floating, and may go out at once|has only (\d) cards?)")
def threat(told, cards):
    return (cards or 0) in told.others and told.view.went_out is None


@sentence(f"Discarding the {CARDS} would put {POINTS} on the pile")
def gives_away(told, cards, points):
    return told.keeps(cards[0]) and points == told.view.value(cards[0])


@sentence(f"Whoever picked up the {CARDS} could steal a wild with it")
def gives_a_steal(told, cards):
    return told.keeps(cards[0]) and (told.rival or told.ours).steals_with(cards[0])


@sentence(f"The {CARDS} fits a meld, so a “Rummy!” could be called on it")
def gives_a_call(told, cards):
    offered = told.rival.view.phase == "offer" if told.rival else told.ours.fits(cards[0])
    return told.keeps(cards[0]) and told.view.calls_allowed and offered


@sentence(f"The {CARDS} makes a meld with the {CARDS}, which the next player is known to hold")
def feeds(told, cards, known):
    held = within(known, told.shown((told.view.seat + 1) % told.view.players))
    return told.keeps(cards[0]) and held and told.is_meld(*cards, *known)
