"""One agent against built-in opponents, as a Gymnasium environment."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from rummy5000 import IllegalMove, Move, Round, Rules
from rummy5000.arena import Entrant
from rummy5000.engine.notation.diagram import diagram
from rummy5000.engine.rules.house_rules import check_playable
from rummy5000.lab.encoder import Encoder, Observations, round_rewards

AGENT = 0  # its seat
# Gymnasium lets an agent try any action, so a masked one must end the episode, and never pay.
FORFEIT = -10.0

Info = dict[str, Any]


class SoloEnv(Env[Observations, np.int64]):
    """An episode is a round. Each reward is the change in the agent's lead, in hundreds."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (as Gymnasium has it)

    def __init__(
        self,
        opponents: str | Sequence[str] = "easy",
        rules: Rules | None = None,
        render_mode: str | None = None,
    ) -> None:
        specs = [opponents] if isinstance(opponents, str) else opponents
        if not 1 <= len(specs) <= 7:
            raise ValueError(f"There must be 1 to 7 opponents, not {len(specs)}.")
        self.render_mode = render_mode
        self.encoder = encoder = Encoder(1 + len(specs), rules)
        check_playable(encoder.rules, encoder.players)
        self.observation_space = spaces.Box(encoder.low, encoder.high)
        self.action_space = spaces.Discrete(encoder.action_count)
        self._makers = [Entrant.parse(spec).load() for spec in specs]
        self._playing = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        super().reset(seed=seed)
        if options:
            raise ValueError(f"reset takes no options, not {next(iter(options))!r}.")
        rng, players = Random(int(self.np_random.integers(2**63))), self.encoder.players
        self._bots = [make(rng.getrandbits(32)) for make in self._makers]
        self._playing, self._lead = False, 0.0
        while not self._playing:  # an opponent may go out before the agent's first turn
            dealer, deck = rng.randrange(players), rng.getrandbits(64)
            self._round = Round.shuffled(players, dealer, deck, self.encoder.rules)
            self._watched = self.encoder.watch(self._round)
            self._let_opponents_play()
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Observations, float, bool, bool, Info]:
        if not self._playing:
            raise ResetNeeded("No round is in play: call reset().")
        try:
            code = self._watched.move_for(int(action))
        except IllegalMove:
            self._playing = False
            observation, info = self._observe()
            return observation, FORFEIT, True, False, info | {"illegal": True}
        self._play(Move(code))
        self._let_opponents_play()
        observation, info = self._observe()
        points = [int(hand.points) for hand in self._watched.position.hands]
        if self._round.over:
            points = self._round.scores()
            info["score"] = points[AGENT]
        before, self._lead = self._lead, round_rewards(points)[AGENT]
        return observation, self._lead - before, self._round.over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib looks for."""
        return np.array(self._mask, np.bool_)

    def render(self) -> Any:
        """The table as the agent sees it."""
        return diagram(self._round.view(AGENT)) if self.render_mode == "ansi" else None

    def _observe(self) -> tuple[Observations, Info]:
        [observation], [self._mask] = self.encoder.rows([self._watched], [AGENT])
        return observation, {"action_mask": self._mask}

    def _let_opponents_play(self) -> None:
        while (seat := self._round.to_move) not in (AGENT, None):
            assert seat is not None
            self._play(self._bots[seat - 1].choose(self._round.view(seat)))
        self._playing = not self._round.over

    def _play(self, move: Move) -> None:
        made = len(self._round.moves)
        self._round.play(move)  # a bot may answer in loose notation
        for _, played in self._round.moves[made:]:
            self._watched.apply(played.code)
