"""Runs a game at the keyboard, from wherever its file stands to its winner."""

from rummy5000.bots import create_bot
from rummy5000.engine.names import card_symbol
from rummy5000.terminal.narrator import Narrator
from rummy5000.terminal.prompt import Prompt
from rummy5000.terminal.saved_game import SavedGame
from rummy5000.terminal.scores import show_race, show_round_score
from rummy5000.terminal.screen import Screen
from rummy5000.terminal.table import show_melds

BOT_TURN_SECONDS = 0.6
THINK_MS = 500


class Sitting:
    """People share the keyboard; with more than one, each hand is shown only to its holder."""

    def __init__(self, screen: Screen, saved: SavedGame, seed: int | None) -> None:
        self._screen = screen
        self._saved = saved
        players = saved.record.players
        self._names = [player.name for player in players]
        self._narrator = Narrator(screen, self._names)
        # A time limit would make a seeded game depend on the clock.
        self._bots = {
            seat: create_bot(player.bot, think_ms=THINK_MS)
            if seed is None
            else create_bot(player.bot, seed=seed + seat)
            for seat, player in enumerate(players)
            if player.bot is not None
        }
        people = [seat for seat in range(len(players)) if seat not in self._bots]
        self._shared = len(people) > 1
        self._prompts = {
            seat: Prompt(screen, saved, self._narrator, seat, self._shared) for seat in people
        }
        # The person whose secrets may be on the screen.
        self._looking = people[0] if len(people) == 1 else None
        self._table_is_stale = True

    def play(self) -> None:
        """Play to the end of the game. Raises `Leave` if the people stop first."""
        saved = self._saved
        try:
            if saved.rounds and not saved.round.over:
                if self._looking is not None:
                    self._narrator.recap(saved.round, self._looking, len(saved.rounds))
                self._play_round()
            while not saved.game.over:
                saved.deal()
                self._narrator.tell_deal(saved.round, len(saved.rounds))
                self._play_round()
        finally:
            self._hide_hand()

    def _play_round(self) -> None:
        saved = self._saved
        self._table_is_stale = True
        while (seat := saved.round.to_move) is not None:
            before = len(saved.round.moves)
            if seat in self._bots:
                self._let_bot_play(seat)
            else:
                self._ask(seat)
            if saved.round.to_move != self._looking:
                self._hide_hand()
            self._narrator.retell(saved.round, self._looking, before)

        show_round_score(self._screen, saved.round, self._names, len(saved.rounds))
        show_race(self._screen, saved.game.totals, self._names, saved.record.rules.target)
        if not saved.game.over and self._prompts:
            self._screen.wait("Press Enter for the next round >")

    def _let_bot_play(self, seat: int) -> None:
        saved = self._saved
        self._table_is_stale = True

        def move() -> None:
            saved.play([self._bots[seat].choose(saved.round.view(seat))])

        if saved.round.offered:
            move()
            if saved.round.moves[-1][1].kind == "pass":
                return  # that is no turn, and gets no pause
        with self._screen.busy(f"{self._names[seat]} is thinking", BOT_TURN_SECONDS):
            while saved.round.to_move == seat:
                move()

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
        self._narrator.recap(self._saved.round, seat, len(self._saved.rounds))

    def _hide_hand(self) -> None:
        if self._shared and self._looking is not None:
            self._screen.clear()
            self._looking = None
