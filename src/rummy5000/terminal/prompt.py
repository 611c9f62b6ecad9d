"""Asks a person for their move, and answers whatever else they type."""

from collections.abc import Callable, Sequence

from rummy5000 import AmbiguousMove, IllegalMove, Move, Round
from rummy5000.engine.choices import after_moves, moves_meant, with_cards
from rummy5000.engine.names import card_symbol
from rummy5000.terminal.manual import show_help, show_rules
from rummy5000.terminal.menu import Choice, choice_of, notation, show_choices, show_menu
from rummy5000.terminal.narrator import Narrator
from rummy5000.terminal.saved_game import SavedGame
from rummy5000.terminal.scores import show_race
from rummy5000.terminal.screen import Screen, chosen_number
from rummy5000.terminal.shorthand import expand, only_cards, suggestion
from rummy5000.terminal.table import show_hand, show_melds, show_pile, show_table

_QUESTIONS = {
    "pickup": "pick up",
    "play": "play or discard",
    "offer": "call “Rummy!”?",
    "discard": "discard",
}
_SHOW_SECRETS = ("hand", "table", "sort", "log", "hint")


class Prompt:
    """One person's side of the conversation."""

    def __init__(self, screen: Screen, saved: SavedGame, narrator: Narrator, seat: int) -> None:
        self._screen = screen
        self._saved = saved
        self._names = narrator.names
        self._seat = seat
        self._by_suit = False
        self._choices: list[Choice] = []
        self._commands: dict[str, Callable[[], None]] = {
            "help": lambda: show_help(screen, saved.table.rules),
            "hint": self._hint,
            "sort": self._sort,
            "table": self._show_all,
            "hand": self.show_hand,
            "melds": self._melds,
            "pile": lambda: show_pile(screen, self._round.view(None)),
            "more": lambda: self._menu(full=True),
            "log": lambda: narrator.retell(self._round, seat, 0),
            "scores": lambda: show_race(screen, saved.round.totals, self._names, saved.table.rules),
            "rules": lambda: show_rules(screen, saved.table.rules),
        }

    @property
    def _round(self) -> Round:
        return self._saved.round

    def show_table(self) -> None:
        show_table(self._screen, self._round.view(None), self._saved.players)

    def show_hand(self) -> None:
        show_hand(self._screen, self._round.view(self._seat), self._by_suit)

    def decide(self, before_secrets: Callable[[], None] = lambda: None) -> None:
        """Show the choices, and return once a move has been made or taken back."""
        view = self._round.view(self._seat)
        question = "play" if view.debts else _QUESTIONS[view.phase]
        if len(self._saved.table.people) > 1:
            question = f"{self._names[self._seat]}, {question}"
        else:
            question = question[0].upper() + question[1:]
        self._menu()
        while True:
            text = expand(self._screen.ask(f"{question} >"), view)
            if text in _SHOW_SECRETS:
                before_secrets()
            if self._answer(text):
                return

    def _answer(self, text: str) -> bool:
        try:
            if text in self._commands:
                self._commands[text]()
            elif text == "undo":
                return self._undo()
            elif (index := chosen_number(text, len(self._choices))) is not None:
                return self._play(self._choices[index].moves)
            elif not text:
                self._menu()
            elif text.isdecimal():
                self._refuse(f"There is no choice {text[:20]}. The last is {len(self._choices)}.")
            elif text.startswith("take ") and only_cards(text.removeprefix("take ")):
                self._refuse("To take from the pile, name one of its cards, or say how many.")
            elif cards := only_cards(text.removeprefix("lay ")):
                return self._play_cards(cards, may_discard=not text.startswith("lay "))
            elif text == "rummy":
                calls = [[call] for call in self._round.calls()]
                return self._play_one_of(calls, "There is no discard to call just now.")
            elif advice := suggestion(text, [*self._commands, "undo", "quit"]):
                self._refuse(advice)
            else:
                return self._play(moves_meant(self._round, [text]))
        except AmbiguousMove as error:
            return self._play_one_of([moves_meant(self._round, [it]) for it in error.readings])
        except IllegalMove as error:
            self._refuse(str(error))
        return False

    def _play_cards(self, cards: list[str], may_discard: bool) -> bool:
        found = with_cards(self._round, cards)
        options: list[Sequence[Move]] = [play.moves for play in found.plays]
        why_not = found.why_not
        if may_discard and len(cards) == 1:
            options += [[found.discard]] if found.discard else []
            why_not = found.discard_why_not
        return self._play_one_of(options, str(why_not or ""))

    def _play_one_of(self, readings: Sequence[Sequence[Move]], why_none: str = "") -> bool:
        if len(readings) == 1:
            return self._play(readings[0])
        if readings:
            self._screen.say("Which do you mean? Enter goes back.", "yellow")
            self._choices = [
                choice_of(self._round, moves, self._screen.plain) for moves in readings
            ]
            show_choices(self._screen, self._choices)
        else:
            self._refuse(why_none)
        return False

    def _play(self, moves: Sequence[Move]) -> bool:
        if (warning := self._warning(moves)) and not self._screen.confirm(warning):
            self._menu()
            return False
        self._saved.play(self._seat, moves)
        return True

    def _warning(self, moves: Sequence[Move]) -> str | None:
        """Why a move that cannot be undone deserves a second thought."""
        view = self._round.view(self._seat)
        if len(view.legal_moves) == 1 or view.phase in ("pickup", "offer"):
            return None
        if moves[0].kind == "discard":
            card = moves[0].cards[0]
            warning = with_cards(self._round, [card]).discard_warning
            if warning == "wild":
                return f"The {card_symbol(card)} is wild, and worth {view.value(card)}."
            risk = ", so another player could call “Rummy!”" * view.calls_allowed
            return f"The {card_symbol(card)} fits on the table{risk}." if warning else None
        after = after_moves(self._round, moves).view(None)
        drew_floating = len(view.hand) == 1 and view.history[-1].move.kind == "draw"
        if after.floating(self._seat) and not after.over and not drew_floating:
            return "That leaves nothing to discard, so you will float instead of going out."
        return None

    def _refuse(self, reason: str) -> None:
        self._screen.say(reason, "red")

    def _undo(self) -> bool:
        if not self._saved.can_undo:
            self._refuse("There is nothing to take back: only this turn's plays and a take can be.")
            return False
        self._saved.undo(self._seat)
        self._screen.say("Taken back.")
        return True

    def _menu(self, full: bool = False) -> None:
        view = self._round.view(self._seat)
        self._choices = show_menu(self._screen, self._round, view, self._by_suit, full)

    def _show_all(self) -> None:
        self.show_table()
        self.show_hand()
        self._menu()

    def _sort(self) -> None:
        self._by_suit = not self._by_suit
        self.show_hand()
        self._menu()

    def _melds(self) -> None:
        view = self._round.view(None)
        show_melds(self._screen, view, self._names)
        if not view.melds:
            self._screen.say("Nobody has melded yet.")

    def _hint(self) -> None:
        from rummy5000.coach.hints import hint  # its search is slow to import

        with self._screen.busy("The expert is thinking"):
            advice = hint(self._round.view(self._seat))
        # A call is an answer of its own, since a nearer player may get the card.
        moves = advice.moves[:1] if self._round.offered else advice.moves
        if all(choice.moves != moves for choice in self._choices):
            self._choices.append(Choice(moves, notation(moves)))
        number = [choice.moves for choice in self._choices].index(moves) + 1
        self._screen.say(f"Hint: {advice.reason}", "cyan", hanging=2)
        self._screen.say(f"Type {number} to {notation(moves)}.", "cyan", indent=2, hanging=2)
