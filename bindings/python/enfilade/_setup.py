"""From what a user writes to the library's level, rules and bots."""

import os
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias

from numpy.typing import ArrayLike

from enfilade import _native
from enfilade._native import Command, Level, View

File: TypeAlias = str | os.PathLike[str]
Mode: TypeAlias = Literal["deathmatch", "control", "ctf", "gauntlet", "survival"]
Rules: TypeAlias = Mapping[str, float | str] | File | None
Mind: TypeAlias = Callable[[View], Command]
Maker: TypeAlias = Callable[[], Mind]
Makers: TypeAlias = tuple[Maker | None, Maker | None]


@dataclass(frozen=True, eq=False)
class Bot:
    """A bot with a name of your choice, or a built-in one whose routes pay for a layer of yours.

    `layer` has the level's shape, and is the extra cost of a metre in each place.
    """

    plays: File | Mind | type[Mind] = "soldier"
    layer: ArrayLike | None = field(default=None, repr=False)
    name: str | None = None


Contestant: TypeAlias = File | Bot | Mind | type[Mind]


def level_of(level: Level | File) -> Level:
    return level if isinstance(level, Level) else Level(level)


def rules_of(
    mode: Mode, minutes: float | None, rules: Rules
) -> tuple[str, File | None, list[tuple[str, str]]]:
    file, settings = (None, dict(rules)) if isinstance(rules, Mapping) else (rules, {})
    if minutes is not None:
        settings["match.minutes"] = minutes
    return mode, file, [(name, str(value)) for name, value in settings.items()]


@dataclass(frozen=True)
class Entry:
    """A contestant, ready for one level."""

    name: str
    bot: _native.Bot
    maker: Maker | None = None


def entry_of(contestant: Contestant, level: Level) -> Entry:
    bot = contestant if isinstance(contestant, Bot) else Bot(contestant)
    plays = bot.plays
    if isinstance(plays, str | os.PathLike):
        description = os.fspath(plays)
        name = bot.name or description + ("" if bot.layer is None else "+layer")
        return Entry(name, _native.Bot(description, name, level, bot.layer))
    if not callable(plays):
        raise TypeError(f"a bot is a name, a file, a Bot, a function or a class, not {plays!r}")
    if bot.layer is not None:
        raise ValueError("a layer steers only a built-in bot; your own can use a Pathfinder")
    name = bot.name or "python:" + getattr(plays, "__name__", type(plays).__name__)
    # A shared object would carry its state from match to match, and differently on a cluster.
    maker = plays if isinstance(plays, type) else partial(deepcopy, plays)
    return Entry(name, _native.Bot("soldier", name, level, None), maker)
