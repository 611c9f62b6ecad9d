"""One sentence on why a plan begins as it does. It states only what the seat can check."""

from collections.abc import Sequence
from itertools import takewhile

from rummy5000.bots.evaluation.patterns import ACES, partnered, partners
from rummy5000.bots.memory import Outlook, recall
from rummy5000.engine.core.cards import CARD_OF, NAMES, bit
from rummy5000.engine.core.legal import legal_plays
from rummy5000.engine.core.melds import picture
from rummy5000.engine.core.moves import Move
from rummy5000.engine.core.position import OVER, Position
from rummy5000.engine.names import card_symbol, listed, meld_name
from rummy5000.engine.view import MeldView, View

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def reason_for(moves: Sequence[Move], view: View) -> str:
    """`moves` are legal, in order, for the seat whose view this is."""
    return _Plan(moves, view).reason()


def summary_of(moves: Sequence[Move], view: View) -> str:
    """As `reason_for`, but of all the plays together, where there are several."""
    return _Plan(moves, view).summary()


def _first_step(moves: Sequence[Move], melds: int) -> Sequence[Move]:
    """The first move, with the lay-offs that lengthen it if it adds a meld to so many."""
    if moves[0].kind != "meld":
        return moves[:1]
    more = takewhile(lambda move: move.kind == "lay" and move.meld == melds + 1, moves[1:])
    return [moves[0], *more]


class _Plan:
    def __init__(self, moves: Sequence[Move], view: View) -> None:
        self._moves = moves
        self._view = view
        self._outlook: Outlook = recall(view)
        self._start = self._outlook.position
        self._first = moves[0]

    def reason(self) -> str:
        return {
            "draw": self._draw,
            "take": self._take,
            "meld": self._meld,
            "lay": self._lay,
            "steal": self._steal,
            "discard": self._discard,
            "rummy": self._call,
            "pass": self._pass,
        }[self._first.kind]()

    def summary(self) -> str:
        plays = [move for move in self._moves if move.kind != "discard"]
        if len(plays) <= len(_first_step(self._moves, len(self._view.melds))):
            return self.reason()
        return f"The better turn {listed(self._deeds())}{self._score(self._moves)}."

    def _draw(self) -> str:
        view, unseen = self._view, self._outlook.unseen.cards()
        if self._start.began_floating:
            return "You are floating, so draw: a card that fits no meld takes you out."
        depths = [move.count for move in view.legal_moves if move.kind == "take"]
        if not depths:
            return "Nothing in the pile can be taken, so draw."
        if depths == [1]:
            why = f"The {card_symbol(view.pile[-1])} does too little for your hand, so draw"
        else:
            why = "Neither the top discard nor a deeper pickup is worth it, so draw"
        prizes = sum(1 for card in unseen if bit(card) & (ACES | self._start.terms.wilds))
        if not prizes:
            return f"{why}."
        are = "is an ace or a wild" if prizes == 1 else "are aces or wilds"
        return f"{why}: {prizes} of the {len(unseen)} cards you have not seen {are}."

    def _take(self) -> str:
        view, depth = self._view, self._first.count
        cards = view.pile[-depth:]
        taking = f"Taking the {card_symbol(cards[0])}"
        if depth > 1:
            taking = f"Taking {so_many(depth, 'card')}"
        held = self._after(self._moves).hands[self._outlook.seat]
        kept = [card for card in cards if held.holds(CARD_OF[card])]
        if depth > 1 or not kept:
            deeds = self._deeds()
            prizes = [card_symbol(card) for card in kept if card[0] == "A" or view.is_wild(card)]
            if prizes:
                deeds.append(f"brings you the {listed(prizes)}")
            return f"{taking} {listed(deeds or ['costs nothing'])}{self._score(self._moves)}."
        [card] = cards
        if view.is_wild(card):
            return f"{taking} gives you a wild, worth {view.value(card)}."
        if card[0] == "A":
            return f"{taking} gives you an ace, worth {view.value(card)} once it is melded."
        near = partners(bit(CARD_OF[card])) & held.naturals() & ~bit(CARD_OF[card])
        if mates := [card_symbol(NAMES[mate]) for mate in held.cards() if near & bit(mate)]:
            return f"{taking} starts a meld with your {listed(mates[:2], 'or')}."
        if not view.stock:
            return f"{taking} keeps the round going, now that the stock is empty."
        return f"{taking} keeps it from the next player."

    def _meld(self) -> str:
        step = _first_step(self._moves, len(self._view.melds))
        made = _contents(_meld_at(self._after(step), len(self._view.melds) + 1))
        if any(card in self._view.debts for move in step for card in move.cards):
            return f"Melding {made} pays your debt{self._score(step)}."
        return f"Melding {made} {self._outcome()}{self._score(step)}."

    def _lay(self) -> str:
        move, [card] = self._first, self._first.cards
        assert move.meld is not None
        where = meld_name(self._view.melds[move.meld - 1])
        if not self._view.is_wild(card):
            laying = f"Laying the {card_symbol(card)} on {where}"
            return f"{laying} {self._outcome()}{self._score([move])}."
        meld = self._after([move]).table.melds[move.meld - 1]
        thieves = meld.thieves(0 if move.end == "low" else meld.size - 1)
        risk = at_large(self._outlook, self._start, thieves)
        safety = f"{so_many(risk, 'card')} outside your hand can steal it"
        return f"Lay the wild {card_symbol(card)} on {where}, where {safety}{self._score([move])}."

    def _steal(self) -> str:
        move = self._first
        assert move.meld is not None
        assert move.place is not None
        meld = self._view.melds[move.meld - 1]
        wild, thief = meld.cards[move.place - 1], card_symbol(move.cards[0])
        if wild.owner == self._view.seat:
            return (
                f"Your {thief} frees your own wild from {meld_name(meld)}, "
                "before anyone else can steal it."
            )
        return (
            f"Your {thief} steals the wild {card_symbol(wild.card)} from {meld_name(meld)}, "
            f"and takes its {wild.points} points from an opponent."
        )

    def _discard(self) -> str:
        view, start, [name] = self._view, self._start, self._first.cards
        card, the_card = bit(CARD_OF[name]), f"the {card_symbol(name)}"
        if len(view.hand) == 1:
            caught = sum(view.hand_sizes) - 1
            if caught and start.terms.going_out_bonus:
                left = f"the {so_many(caught, 'card')} left in other hands"
                return f"Discarding {the_card} goes out, and you score {left}."
            return f"Discarding {the_card} goes out, and ends the round."
        if len(view.legal_moves) == 1:
            return f"Discarding {the_card} is the only move you have."
        next_hand = self._outlook.memory.shown[start.left_of(start.seat)].naturals()
        if card & (ACES | start.terms.wilds):
            why = f"it is worth {view.value(name)}, but that counts against you if you are caught"
        elif card & start.playable():
            why = f"it fits a meld, but gives away only {view.value(name)} points"
        elif card & partnered(start.hand()):
            why = "of the melds you are building, that one will be missed least"
        elif next_hand and not card & partners(next_hand):
            why = "it goes with nothing in your hand, nor with what the next player has shown"
        else:
            why = "it goes with nothing in your hand, and fits no meld"
        if view.phase == "play" and legal_plays(start):
            wilds = start.hand().wilds
            held = "your plays" if not wilds else "your wild" if wilds == 1 else "your wilds"
            return f"Hold {held} for a better moment, and discard {the_card}: {why}."
        return f"Discard {the_card}: {why}."

    def _call(self) -> str:
        assert self._first.meld is not None
        card, meld = card_symbol(self._view.pile[-1]), self._view.melds[self._first.meld - 1]
        out = ", and you go out" if self._goes_out() else ""
        return (
            f"Calling “Rummy!” lays the {card} on {meld_name(meld)}{out}{self._score(self._moves)}."
        )

    def _pass(self) -> str:
        view = self._view
        if view.phase != "offer":
            return "The stock is empty and the pile has nothing worth taking, so pass."
        card = view.pile[-1]
        worth = f"the {card_symbol(card)} would score {view.value(card)}"
        return (
            f"Pass: {worth}, but {'cost you a discard' if view.hand else 'would not take you out'}."
        )

    def _deeds(self) -> list[str]:
        """What the whole plan puts on the table."""
        end, old = self._after(self._moves), len(self._view.melds)
        made = [_contents(_meld_at(end, n + 1)) for n in range(old, len(end.table.melds))]
        losers = [
            _meld_at(self._after(self._moves[:at]), move.meld).cards[move.place - 1].owner
            for at, move in enumerate(self._moves)
            if move.meld and move.place
        ]
        freed = losers.count(self._outlook.seat)
        stolen = len(losers) - freed
        laid = [m.cards[0] for m in self._moves if m.kind == "lay" and (m.meld or 0) <= old]
        deeds = []
        if stolen:
            deeds.append("steals a wild" if stolen == 1 else f"steals {so_many(stolen, 'wild')}")
        if freed:
            deeds.append(
                "frees your wild" if freed == 1 else f"frees {_number(freed)} of your wilds"
            )
        if made:
            deeds.append(
                f"melds {listed(made)}" if len(made) < 3 else f"makes {so_many(len(made), 'meld')}"
            )
        if laid:
            cards = f"the {card_symbol(laid[0])}" if len(laid) == 1 else so_many(len(laid), "card")
            deeds.append(f"lays off {cards}")
        return [*deeds, "goes out"] if self._goes_out() else deeds

    def _outcome(self) -> str:
        if self._goes_out():
            return "leads to going out this turn"
        if self._after(self._moves).hands[self._outlook.seat].size == 0:
            return "leads to floating, with no card left to be caught with"
        return "scores before anyone can go out"

    def _goes_out(self) -> bool:
        end = self._after(self._moves)
        return end.phase == OVER and end.went_out == self._outlook.seat

    def _score(self, moves: Sequence[Move]) -> str:
        points = self._after(moves).hands[self._outlook.seat].points - self._start.hand().points
        return f": +{points}" if points > 0 else ""

    def _after(self, moves: Sequence[Move]) -> Position:
        return after(self._start, moves)


def after(start: Position, moves: Sequence[Move]) -> Position:
    position = start.copy()
    for move in moves:
        position.apply(move.code)
    return position


def at_large(outlook: Outlook, position: Position, cards: int) -> int:
    """How many of these cards are unseen, in the pile, or seen to be in another hand."""
    about = [*outlook.unseen.cards(), *position.pile]
    for seat, shown in enumerate(outlook.memory.shown):
        about += shown.cards() if seat != outlook.seat else b""
    return sum(1 for card in about if cards & bit(card))


def _meld_at(position: Position, number: int) -> MeldView:
    return picture(position.table.melds[number - 1], number - 1)


def _contents(meld: MeldView) -> str:
    """Such as "three aces", or "a run of four hearts"."""
    cards = f"{_number(len(meld.cards))} {str(meld_name(meld)).split()[-1]}"
    return cards if meld.kind == "set" else f"a run of {cards}"


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def so_many(count: int, thing: str) -> str:
    return f"{_number(count)} {thing}{'s' if count > 1 else ''}"
