"""Shows a table at the keyboard, and asks whoever it waits for."""

from rummy5000.engine.names import card_symbol
from rummy5000.terminal.narrator import Narrator
from rummy5000.terminal.prompt import Prompt
from rummy5000.terminal.saved_game import SavedGame
from rummy5000.terminal.scores import show_race, show_round_score
from rummy5000.terminal.screen import Screen
from rummy5000.terminal.setup import ask_for_cut
from rummy5000.terminal.table import show_melds

BOT_TURN_SECONDS = 0.6


class Sitting:
    """People share the keyboard; with more than one, each hand is shown only to its holder."""

    def __init__(self, screen: Screen, saved: SavedGame) -> None:
        self._screen = screen
        self._saved = saved
        self._names = [player.name for player in saved.players]
        self._narrator = Narrator(screen, self._names)
        people = saved.table.people
        self._shared = len(people) > 1
        self._prompts = {seat: Prompt(screen, saved, self._narrator, seat) for seat in people}
        # The person whose secrets may be on the screen.
        self._looking = people[0] if len(people) == 1 else None
        self._table_is_stale = True

    def play(self) -> None:
        """Play to the end of the game. Raises `Leave` if the people stop first."""
        saved = self._saved
        try:
            if saved.table.phase in ("play", "call"):
                if self._looking is not None:
                    self._narrator.recap(saved.round, self._looking)
                self._play_round()
            while not saved.table.over:
                self._deal()
                self._play_round()
        finally:
            self._hide_hand()

    def _deal(self) -> None:
        saved = self._saved
        if saved.table.phase == "result":
            saved.shuffle()
        while saved.table.phase == "cut":
            cutter, shuffle = saved.table.cutter, saved.table.shuffle
            assert shuffle is not None
            place = None
            if cutter is not None and cutter in self._prompts and self._screen.interactive:
                place = ask_for_cut(self._screen, self._names[cutter], len(shuffle.deck))
            saved.cut(place)
            if saved.table.phase == "cut":
                self._screen.say("A misdeal: the cards ran out, so they are shuffled again.")
        self._narrator.tell_deal(saved.round)

    def _play_round(self) -> None:
        saved = self._saved
        self._table_is_stale = True
        while saved.table.phase in ("play", "call"):
            assert saved.table.play is not None
            before = len(saved.table.play.seen.history)
            if (seat := saved.awaited) is not None:
                self._ask(seat)
            else:
                self._let_table_go_on()
            if saved.awaited != self._looking:
                self._hide_hand()
            self._narrator.retell(saved.round, self._looking, before)

        show_round_score(self._screen, saved.round, self._names)
        show_race(self._screen, saved.table.totals, self._names, saved.table.rules)
        if not saved.table.over and self._prompts:
            self._screen.wait("Press Enter for the next round >")

    def _let_table_go_on(self) -> None:
        saved, seat = self._saved, self._saved.table.turn
        self._table_is_stale = True
        if seat is not None:
            with self._screen.busy(f"{self._names[seat]} is thinking", BOT_TURN_SECONDS):
                while saved.table.turn == seat:
                    saved.go_on()
            return
        for beaten in saved.settle_calls():
            self._screen.say(f"{self._names[beaten]} called, but a nearer player called too.")

    def _ask(self, seat: int) -> None:
        round_, prompt = self._saved.round, self._prompts[seat]
        view = round_.view(seat)
        if view.phase == "offer":
            # A call needs no card from the hand, so nobody has to look away.
            show_melds(self._screen, view, self._names)
            self._screen.show()
            self._screen.say(f"The {card_symbol(view.pile[-1])} fits on the table!", "bold yellow")
            prompt.decide(before_secrets=lambda: self._hand_over(seat))
            return
        self._hand_over(seat)
        if self._table_is_stale or view.phase == "pickup":
            prompt.show_table()
        elif round_.moves[-1][1].kind not in ("draw", "take") and not self._screen.plain:
            show_melds(self._screen, view, self._names)
        self._table_is_stale = False
        prompt.show_hand()
        prompt.decide()

    def _hand_over(self, seat: int) -> None:
        if seat == self._looking:
            return
        self._screen.wait(f"{self._names[seat]}, take the keyboard and press Enter >")
        self._screen.clear()
        self._looking = seat
        self._table_is_stale = True
        self._narrator.recap(self._saved.round, seat)

    def _hide_hand(self) -> None:
        if self._shared and self._looking is not None:
            self._screen.clear()
            self._looking = None
