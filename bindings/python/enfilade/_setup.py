"""From what a user writes to the library's level, rules and bots."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias

from numpy.typing import ArrayLike

from enfilade import _native
from enfilade._native import Command, Level, View

File: TypeAlias = str | os.PathLike[str]
Mode: TypeAlias = Literal["deathmatch", "ctf", "gauntlet", "survival"]
Rules: TypeAlias = Mapping[str, float | str] | File | None
Mind: TypeAlias = Callable[[View], Command]
Maker: TypeAlias = Callable[[], Mind]
Makers: TypeAlias = tuple[Maker | None, Maker | None]


@dataclass(frozen=True, eq=False)
class Bot:
    """A built-in bot whose routes also pay for a layer of your own.

    `description` is as on the command line. `layer` has the level's shape, and is the extra cost
    of a metre in each place.
    """

    description: File = "soldier"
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


def _same(mind: Mind) -> Mind:
    return mind


@dataclass(frozen=True)
class Entry:
    """A contestant, ready for one level."""

    name: str
    bot: _native.Bot
    maker: Maker | None = None


def entry_of(contestant: Contestant, level: Level) -> Entry:
    if isinstance(contestant, str | os.PathLike):
        contestant = Bot(contestant)
    if isinstance(contestant, Bot):
        description = os.fspath(contestant.description)
        name = contestant.name or description + ("" if contestant.layer is None else "+layer")
        return Entry(name, _native.Bot(description, name, level, contestant.layer))
    if not callable(contestant):
        raise TypeError(
            f"a bot is a name, a file, a Bot, a function or a class, not {contestant!r}"
        )
    name = "python:" + getattr(contestant, "__name__", type(contestant).__name__)
    maker = contestant if isinstance(contestant, type) else partial(_same, contestant)
    return Entry(name, _native.Bot("soldier", name, level, None), maker)
