"""The agent-environment cycle."""

import operator
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

from rummy5000 import Game, IllegalMove, Move, Rules, View
from rummy5000.engine.notation.diagram import diagram
from rummy5000.engine.scoring import leads
from rummy5000.lab.encoder import Encoder, round_rewards
from rummy5000.narration.moves import describe_event

Observation = dict[str, Any]

MAX_ROUNDS = 1000
# PettingZoo's own api_test resets with an option named "options".
RESET_OPTIONS = ("deck", "dealer", "options")
RENDER_MODES = ["ansi", "human"]


def env(
    players: int = 2,
    rules: Rules | None = None,
    whole_game: bool = False,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int | None]:
    """An environment whose episode is one round, or with `whole_game` a whole game."""
    return OrderEnforcingWrapper(RummyEnv(players, rules, whole_game, render_mode))


class RummyEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """Agent `player_N` sits in seat N, and observes only that seat's view."""

    metadata = {  # noqa: RUF012 (PettingZoo declares it so)
        "name": "rummy5000_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        rules: Rules | None = None,
        whole_game: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f'render_mode must be "ansi", "human" or None, not {render_mode!r}.')
        self.render_mode = render_mode
        self.rules = rules or Rules()
        self._whole_game = whole_game
        self._rng = Random()
        self._game = Game(players, rules=self.rules)

        self._encoder = encoder = Encoder(players, self.rules)
        self.action_blocks = encoder.action_blocks
        self.observation_parts = encoder.observation_parts

        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {
            agent: spaces.Discrete(encoder.action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(encoder.low, encoder.high),
                action_mask=spaces.Box(0, 1, (encoder.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may give the first round's `deck` and `dealer`."""
        options = options or {}
        if unknown := [key for key in options if key not in RESET_OPTIONS]:
            raise ValueError(f"reset takes the options deck and dealer, not {unknown[0]!r}.")
        rng = self._rng if seed is None else Random(operator.index(seed))
        game = Game(self._game.players, options.get("dealer"), self.rules, rng.getrandbits(64))
        self._watched = self._encoder.watch(game.deal(options.get("deck")))
        self._rng, self._game = rng, game
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self._select_agent()

    def view(self, agent: str) -> View:
        """What the agent sees, in the form that bots take."""
        return self._game.rounds[-1].view(self.possible_agents.index(agent))

    def action_for(self, move: Move) -> int:
        """The action that makes one of the selected agent's legal moves."""
        return self._encoder.action_for(move, self.view(self.agent_selection))

    def move_for(self, action: int) -> Move:
        """The move that an action makes now."""
        return Move(self._watched.move_for(int(action)))

    def observe(self, agent: str) -> Observation:
        rows, masks = self._encoder.rows([self._watched], [self.possible_agents.index(agent)])
        return {"observation": rows[0], "action_mask": masks[0]}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMove("illegal_action", f"{agent} is still playing, and needs an action.")
        round_ = self._game.rounds[-1]
        round_.play(move := self.move_for(action))
        self._watched.apply(move.code)
        if self.render_mode == "human":
            self.render()
        self._cumulative_rewards[agent] = 0.0
        if round_.over:
            self._end_round()
        self._select_agent()
        self._accumulate_rewards()

    def _select_agent(self) -> None:
        self.agent_selection = self.possible_agents[self._game.rounds[-1].to_move or 0]

    def _end_round(self) -> None:
        game = self._game
        if not self._whole_game:
            self._finish(round_rewards(game.totals), self.terminations)
        elif game.over:
            wins = [seat == game.winner for seat in range(game.players)]
            self._finish(leads(wins), self.terminations)
        elif len(game.rounds) == MAX_ROUNDS:
            self._finish([0.0] * game.players, self.truncations)
        else:
            self._watched = self._encoder.watch(game.deal())

    def _finish(self, rewards: list[float], ended: dict[str, bool]) -> None:
        totals = self._game.totals
        for seat, agent in enumerate(self.possible_agents):
            self.rewards[agent] = rewards[seat]
            self.infos[agent] = {"score": totals[seat]}
            ended[agent] = True

    def render(self) -> str | None:
        """The table as a watcher sees it."""
        if self.render_mode is None:
            return None
        view, agents = self._game.rounds[-1].view(None), self.possible_agents
        last = [str(describe_event(event, view, agents[event.seat])) for event in view.history[-1:]]
        text = "\n".join([*last, diagram(view)])
        if self.render_mode == "human":
            print(text, end="\n\n")
            return None
        return text

    def close(self) -> None:
        """There is nothing to release."""
