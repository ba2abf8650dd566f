"""A PettingZoo environment. It needs the package `pettingzoo`, which the extra of that name installs."""

from typing import Any, ClassVar, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._core import Game
from ._errors import InputError
from ._results import Color

__all__ = ["GomokuEnv", "env"]

Observation: TypeAlias = dict[str, NDArray[np.int8]]
Action: TypeAlias = SupportsIndex | None

AGENTS: dict[str, Color] = {"player_0": "black", "player_1": "white"}


def env(
    rule: str | int = "freestyle", size: int | tuple[int, int] | str = 15, render_mode: str | None = None
) -> AECEnv[str, Observation, Action]:
    """A `GomokuEnv` in the wrappers of PettingZoo's own board games, where an illegal move ends the game at -1."""
    wrapped: AECEnv[str, Observation, Action] = GomokuEnv(rule, size, render_mode)
    wrapped = wrappers.TerminateIllegalWrapper(wrapped, illegal_reward=-1)
    wrapped = wrappers.AssertOutOfBoundsWrapper(wrapped)
    return wrappers.OrderEnforcingWrapper(wrapped)


class GomokuEnv(AECEnv[str, Observation, Action]):
    """`player_0` has Black, and an action is `y * width + x`. The winner gets 1 and the loser -1.

    An observation has `Game.planes` with the planes last, and an `action_mask`. The position is `game`, and
    `reset(options={"game": opening})` starts from another. An illegal move raises `IllegalMoveError`.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "fivefold_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rule: str | int = "freestyle", size: int | tuple[int, int] | str = 15, render_mode: str | None = None
    ) -> None:
        if render_mode not in [None, *self.metadata["render_modes"]]:
            raise InputError(f"{render_mode!r} is not a render mode: use ansi or human")
        self.render_mode = render_mode
        self.game = Game(rule=rule, size=size)
        self.possible_agents = list(AGENTS)
        width, height = self.game.size
        self.action_spaces = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in AGENTS:
            planes = spaces.Box(0, 1, (height, width, len(self.game.planes())), np.int8)
            mask = spaces.Box(0, 1, (height * width,), np.int8)
            self.observation_spaces[agent] = spaces.Dict(observation=planes, action_mask=mask)
            self.action_spaces[agent] = spaces.Discrete(height * width)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        start = (options or {}).get("game", Game(rule=self.game.rule, size=self.game.size))
        if not isinstance(start, Game) or (start.rule, start.size) != (self.game.rule, self.game.size) or start.is_over:
            raise InputError("the game to start from must have this rule and size, and not be over")
        self.game = start.copy()
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}
        self._select_mover()

    def observe(self, agent: str) -> Observation:
        planes = self.game.planes(AGENTS[agent]).transpose(1, 2, 0)
        mask = self.game.legal_mask().ravel().astype(np.int8)
        if AGENTS[agent] != self.game.mover:
            mask.fill(0)
        return {"observation": planes.astype(np.int8, order="C"), "action_mask": mask}

    def step(self, action: Action) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise InputError("the agent to move needs an action")
        self.game.play(action)
        if self.game.is_over:
            self.terminations = dict.fromkeys(AGENTS, True)
        if self.game.winner is not None:
            self.rewards = {agent: 1 if color == self.game.winner else -1 for agent, color in AGENTS.items()}
            self._accumulate_rewards()
        self._select_mover()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing to release."""

    def _select_mover(self) -> None:
        self.agent_selection = next(agent for agent, color in AGENTS.items() if color == self.game.mover)
