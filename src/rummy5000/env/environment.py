"""The agent-environment cycle."""

import operator
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

from rummy5000 import Game, IllegalMove, Move, Rules, View
from rummy5000.env.actions import Actions
from rummy5000.env.observation import Observer
from rummy5000.env.sizes import Sizes
from rummy5000.narration.moves import describe_event

Observation = dict[str, Any]

MAX_ROUNDS = 1000
REWARD_UNIT = 100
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

        sizes = Sizes.of(players, self.rules)
        self._actions = Actions(sizes)
        self._observer = Observer(sizes, self.rules)
        self.action_blocks = self._actions.blocks
        self.observation_parts = self._observer.parts

        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {
            agent: spaces.Discrete(self._actions.count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(self._observer.low, self._observer.high),
                action_mask=spaces.Box(0, 1, (self._actions.count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(operator.index(seed))
        self._game = Game(self._game.players, rules=self.rules, seed=self._rng.getrandbits(64))
        self._game.deal()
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
        view = self.view(self.agent_selection)
        if move not in view.legal_moves:
            raise IllegalMove("illegal_action", f"{move} is not among the legal moves.")
        return self._actions.number(move, view)

    def move_for(self, action: int) -> Move:
        """The move that an action makes now."""
        view = self.view(self.agent_selection)
        for move in view.legal_moves:
            if self._actions.number(move, view) == action:
                return move
        raise IllegalMove("illegal_action", f"Action {action} is not legal now; see action_mask.")

    def observe(self, agent: str) -> Observation:
        view = self.view(agent)
        mask = np.zeros(self._actions.count, np.int8)
        mask[[self._actions.number(move, view) for move in view.legal_moves]] = 1
        return {"observation": self._observer.encode(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMove("illegal_action", f"{agent} is still playing, and needs an action.")
        round_ = self._game.rounds[-1]
        round_.play(self.move_for(action))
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
            self._finish([total / REWARD_UNIT for total in game.totals], self.terminations)
        elif game.over:
            self._finish([seat == game.winner for seat in range(game.players)], self.terminations)
        elif len(game.rounds) == MAX_ROUNDS:
            self._finish([0] * game.players, self.truncations)
        else:
            game.deal()

    def _finish(self, outcomes: list[float], ended: dict[str, bool]) -> None:
        """Reward each agent by how far its outcome exceeds the average of the others'."""
        totals = self._game.totals
        for seat, agent in enumerate(self.possible_agents):
            others = (sum(outcomes) - outcomes[seat]) / (len(outcomes) - 1)
            self.rewards[agent] = outcomes[seat] - others
            self.infos[agent] = {"score": totals[seat]}
            ended[agent] = True

    def render(self) -> str | None:
        """The table as a watcher sees it."""
        if self.render_mode is None:
            return None
        text = _picture(self._game.rounds[-1].view(None), self.possible_agents)
        if self.render_mode == "human":
            print(text, end="\n\n")
            return None
        return text

    def close(self) -> None:
        """There is nothing to release."""


def _picture(view: View, agents: list[str]) -> str:
    lines = [str(describe_event(last, view, agents[last.seat])) for last in view.history[-1:]]
    for agent, cards, points in zip(agents, view.hand_sizes, view.points, strict=True):
        lines.append(f"{agent}: {cards} in hand, {points} on the table")
    for meld in view.melds:
        cards_laid = (c.card + (f"={c.stands_for}" if c.wild else "") for c in meld.cards)
        lines.append(f"m{meld.number}: {' '.join(cards_laid)}")
    lines.append(f"wild: {' '.join(view.wild_ranks) or 'JK'}, stock: {view.stock}")
    lines.append(f"pile: {' '.join(view.pile)}")
    return "\n".join(lines)
