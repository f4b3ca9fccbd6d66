import math

import numpy as np
import pytest

from enfilade import Level, World

YARD = "\n".join(["." * 30] * 5 + ["." * 10 + "#" + "." * 19] * 5 + ["." * 30] * 5)


def yard():
    world = World(Level.from_text(YARD))
    return world, world.add_team()


def test_cover_has_a_peek_and_is_checked_against_hazards_and_the_threat():
    world, team = yard()
    cover = team.ask("cover", (6, 2), (25, 5), target_height=0.9, member=1)
    assert not cover.can_fire and math.dist(cover.peek, cover.position) < 1.3
    assert world.can_see((cover.peek[0], 1.6, cover.peek[1]), (25, 0.8, 5))
    assert cover.closest_approach > 14 and 0 < cover.exposed_metres <= cover.length
    assert [cover.check((6, 2)), cover.check((6, 2), (0, 7))] == [None, "exposed"]
    team.add_hazard(cover.position, 2, 1)
    assert cover.check((6, 2)) == "hazard"
    assert math.dist(team.ask("evade", cover.position, (25, 5)).position, cover.position) > 2
    assert team.ask("cover", (6, 2), (25, 5), width=12).status == "nowhere"
    with pytest.raises(ValueError, match="standing, crouching, prone"):
        team.ask("cover", (6, 2), (25, 5), stances=["kneeling"])


def test_actors_notice_lose_and_hear():
    world, team = yard()
    guard, player = world.add_actor(1, (2, 7), team=team), world.add_actor(0, (8, 7), sight_range=0)
    world.update(0.1)
    world.update(0.1)
    assert 0 < guard.awareness[0] < 1 and not guard.noticed
    world.update(1)
    assert [(it.kind, it.actor, it.enemy, it.position) for it in world.events()] == [
        ("noticed", 1, 0, (8, 7))
    ]
    player.move((12, 7))
    world.make_sound(player.position, 20, maker=0)
    world.update(0.2)
    assert sorted(it.kind for it in world.events()) == ["heard", "lost"]
    with pytest.raises(ValueError, match="another world"):
        guard.configure(team=yard()[1])
    with pytest.raises(ValueError, match="already"):
        world.add_actor(1, (0, 0))


def test_own_queries_from_text_and_from_code_agree_and_pass_on_exceptions():
    world, team = yard()
    world.set_criterion("south", lambda point: point[1] / 15)
    text = '[[attempt]]\nradius = 9\nrequire = ["hidden"]\nscore."own(south)" = 2\nscore.near = 0.1'
    code = [{"radius": 9, "require": ["hidden"], "score": {"own(south)": 2, "near": 0.1}}]
    queries = [world.add_query(it) for it in (text, code)]
    one, other = (team.ask(it, (6, 7), (25, 7)) for it in queries)
    assert one.position == other.position and one.position[1] > 9 and "own(south)" in one.explain()
    world.set_criterion("south", lambda point: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        team.ask(queries[0], (6, 7), (25, 7))
    with pytest.raises(ValueError, match="no criterion"):
        world.add_query([{"radius": 9, "require": ["hiden"]}])


def test_routes_have_styles():
    _, team = yard()
    lengths = {
        team.ask("route", (0, 1), (29, 1), style="varied", seed=it).length for it in range(9)
    }
    assert len(lengths) > 2
    team.set_layer("mud", 1, np.ones((15, 30)))
    assert (
        team.ask("route", (0, 1), (29, 1), style="limited_damage", limit=5).status == "unreachable"
    )
    with pytest.raises(TypeError, match="needs a limit"):
        team.ask("route", (0, 1), (29, 1), style="limited_damage")


def test_a_loaded_world_has_its_objects_and_goes_on_alike():
    world, team = yard()
    agent = world.add_agent((2, 7))
    world.add_actor(1, team=team, agent=agent)
    world.add_obstacle((5, 7), (1, 2, 3))
    agent.send((28, 7))
    ticket, data = team.submit("flank", (2, 2), (20, 7)), world.to_bytes()
    copy = World.from_bytes(world.level, data)
    assert copy.ticket(ticket.number).collect() is None
    assert {agent: 1}[world.agents()[0]] and copy.agents()[0] != agent
    tickets = [ticket, copy.ticket(ticket.number)]
    for each in (world, copy):
        each.remove_obstacle(each.obstacles()[0])
        for _ in range(100):
            each.update(1 / 30)
    assert copy.agents()[0].position == agent.position != (2, 7)
    assert copy.actors()[0].position == world.actors()[0].position and len(copy.teams()) == 1
    assert np.array_equal(*(it.collect().points for it in tickets))
    assert copy.random_point((2, 2)) == world.random_point((2, 2))
    with pytest.raises(ValueError, match="damaged"):
        World.from_bytes(world.level, data[:-1])


def test_debug_lines_are_arrays():
    world, team = yard()
    ends, colours = world.debug_lines(["navmesh"])
    assert ends.shape == (12, 2, 3) and colours.shape == (12, 4)
    team.ask("cover", (6, 2), (25, 5))
    assert len(world.debug_lines(team=team, layer="fire")[0]) > 1000
    world.remove_team(team)
    assert len(world.debug_lines()[0]) == 12
