"""Tactical AI for games, and an arena that shows whether it works.

A point is (x, z) on tiles and (x, y, z) on a mesh, in metres with y up. On squares, x is the
column and z the row. Arrays are indexed [row, column].
"""

from enum import IntEnum

from enfilade._lab import fairness, match, study, tournament
from enfilade._native import (
    VERSION,
    Actor,
    Agent,
    Answer,
    Body,
    Command,
    Contact,
    Crossing,
    Event,
    Intent,
    Level,
    Link,
    Member,
    Obstacle,
    Path,
    Pathfinder,
    Profile,
    Query,
    Squad,
    Team,
    Ticket,
    View,
    World,
)
from enfilade._results import FairnessResult, Interval, StudyResult, TournamentResult
from enfilade._setup import Bot

__version__ = VERSION


class Terrain(IntEnum):
    """What fills a cell, in the arrays of `Level.from_terrain` and `Level.terrain`."""

    FLOOR = 0
    SMOKE = 1
    WALL = 2
    LOW_COVER = 3
    WATER = 4


__all__ = [
    "Actor",
    "Agent",
    "Answer",
    "Body",
    "Bot",
    "Command",
    "Contact",
    "Crossing",
    "Event",
    "FairnessResult",
    "Intent",
    "Interval",
    "Level",
    "Link",
    "Member",
    "Obstacle",
    "Path",
    "Pathfinder",
    "Profile",
    "Query",
    "Squad",
    "StudyResult",
    "Team",
    "Terrain",
    "Ticket",
    "TournamentResult",
    "View",
    "World",
    "fairness",
    "match",
    "study",
    "tournament",
]
