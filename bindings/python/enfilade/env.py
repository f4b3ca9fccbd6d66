"""A PettingZoo parallel environment: you play blue's agents, against the built-in bots."""

import operator
import random
from collections.abc import Mapping
from itertools import accumulate
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from enfilade import _native
from enfilade._native import Level
from enfilade._setup import Bot, File, Mode, Rules, entry_of, level_of, rules_of

__all__ = ["ACTIONS", "FEATURES", "parallel_env"]

Observations: TypeAlias = dict[str, NDArray[np.float32]]
Infos: TypeAlias = dict[str, dict[str, Any]]

ACTIONS = dict(_native.Environment.ACTIONS)
"""The parts of an action, in order, each with its number of choices."""

_LENGTHS = dict(_native.Environment.FEATURES)

FEATURES = {
    name: slice(end - length, end)
    for (name, length), end in zip(_LENGTHS.items(), accumulate(_LENGTHS.values()), strict=True)
}
"""Where each part of an observation lies."""

_OPPONENTS = {"ctf": "flagger", "survival": "zombie"}


class parallel_env(ParallelEnv[str, NDArray[np.float32], NDArray[np.int64]], EzPickle):
    """Every agent is rewarded with the points that blue gained on orange in the step.

    An action is held for `ticks` twentieths of a second. `opponent` is `soldier` unless given, or
    `flagger` in capture the flag. Zombies and sentries are part of their modes.
    """

    metadata = {"name": "enfilade_v0", "render_modes": ["ansi"]}  # noqa: RUF012 - PettingZoo types it

    def __init__(
        self,
        mode: Mode = "deathmatch",
        level: Level | File = "hybrid",
        opponent: File | Bot | None = None,
        *,
        minutes: float | None = None,
        ticks: int = 4,
        rules: Rules = None,
        render_mode: Literal["ansi"] | None = None,
    ) -> None:
        EzPickle.__init__(
            self,
            mode,
            level,
            opponent,
            minutes=minutes,
            ticks=ticks,
            rules=rules,
            render_mode=render_mode,
        )
        if ticks < 1:
            raise ValueError(f"a step is one tick or more, not {ticks}")
        if opponent is not None and mode in ("survival", "gauntlet"):
            raise ValueError(f"{mode} has no opponent to choose; change its rules instead")
        if render_mode not in (None, "ansi"):
            raise ValueError(f"the only render mode is 'ansi', not {render_mode!r}")
        if rules is None or isinstance(rules, Mapping):
            rules = {"match.minutes": 2, **(rules or {})}
        self._level, self._ticks, self.render_mode = level_of(level), ticks, render_mode
        blue = entry_of("soldier", self._level)
        orange = entry_of(opponent or _OPPONENTS.get(mode, "soldier"), self._level)
        if orange.maker is not None:
            raise TypeError("the opponent is a built-in bot or a bot's file, not a function")
        arena = _native.Arena(self._level, rules_of(mode, minutes, rules), blue.bot, orange.bot)
        self._game = _native.Environment(arena)
        self._seeds = random.Random()
        self.possible_agents = [f"blue_{rank}" for rank in range(self._game.agent_count)]
        self.agents = []
        shape = (sum(_LENGTHS.values()),)
        self.observation_spaces = {
            agent: spaces.Box(-1, 1, shape, np.float32) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.MultiDiscrete(list(ACTIONS.values())) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Begins the match of `seed`, or with none, one that follows from the last seed given."""
        if seed is None:
            self._game.reset(self._seeds.getrandbits(63))
        else:
            # Not seed + 1, which the next copy in a vector of environments is playing.
            self._seeds.seed(operator.index(seed))
            self._game.reset(operator.index(seed) % 2**64)
        self.agents = self.possible_agents.copy()
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        agents = self.agents
        if not agents:
            if actions:
                raise RuntimeError("no match is being played; call reset first")
            return {}, {}, {}, {}, {}
        if missing := [agent for agent in agents if agent not in actions]:
            raise ValueError(f"there is no action for {', '.join(missing)}")
        listed = [np.asarray(actions[agent]).tolist() for agent in agents]
        reward, is_lost, is_over = self._game.step(listed, self._ticks)
        infos: Infos = {agent: {} for agent in agents}
        if is_over:
            self.agents = []
            blue, orange = self._game.scores()
            infos = {agent: {"blue_score": blue, "orange_score": orange} for agent in agents}
        return (
            self._observations(),
            dict.fromkeys(agents, float(reward)),
            dict.fromkeys(agents, is_lost),
            dict.fromkeys(agents, is_over and not is_lost),
            infos,
        )

    def render(self) -> str | None:
        """A square level as text, with `b` for each of your agents and `o` for the others."""
        if self.render_mode is None:
            return None
        if self._level.kind != "grid":
            raise ValueError("only a level of squares can be drawn as text")
        rows = [list(row) for row in self._level.to_text().splitlines()]
        for is_blue, (x, z) in self._game.bodies():
            rows[round(z)][round(x)] = "b" if is_blue else "o"
        return "\n".join("".join(row) for row in rows)

    def _observations(self) -> Observations:
        return dict(zip(self.possible_agents, self._game.observe(), strict=True))
