import math

import numpy as np
import pytest

from enfilade import Level, Terrain, World


def floors(*sides):
    corners = [[x, y, z] for x0, x1, y in sides for x, z in [(x0, 0), (x0, 9), (x1, 9), (x1, 0)]]
    triangles = [np.add(it, 4 * n) for n in range(len(sides)) for it in [(0, 1, 2), (0, 2, 3)]]
    return corners, triangles


def world_of(*sides):
    world = World(Level.bake(*floors(*sides), radius=0.4))
    return world, world.add_team()


def run(world, seconds):
    for _ in range(30 * seconds):
        world.update(1 / 30)


def test_points_fall_to_their_own_storey():
    world, _ = world_of((0, 20, 0), (10, 20, 3))
    assert world.nearest((15, 2.5, 4)) == pytest.approx((15, 0, 4), abs=0.01)
    assert world.nearest((15, 30, 4)) == pytest.approx((15, 3, 4), abs=0.01)
    assert world.nearest((90, 0, 4)) is None
    for seed in range(20):
        point = world.random_point((15, 3, 4), 3, seed=seed)
        assert math.dist(point, (15, 3, 4)) < 3.01
    end, wall = world.raycast((15, 3, 4), (0, 3, 4))
    assert 10 < end[0] < 11 and wall[0] > 0.9


def test_a_link_is_routed_over_played_by_the_game_and_switched_off():
    world, team = world_of((0, 10, 3), (12, 22, 0))
    start, goal = (2, 3, 4), (20, 0, 4)
    link = world.add_link((9, 3, 4), (13, 0, 4), "drop")
    route = team.ask("route", start, goal)
    assert [(it.link, it.kind) for it in route.links.values()] == [(link.number, "drop")]
    assert team.ask("route", goal, start).status == "unreachable"

    agent = world.add_agent(start, auto_links=False)
    agent.follow(route)
    run(world, 5)
    assert (agent.status, agent.crossing.end) == ("on_link", link.end)
    agent.finish_link()
    run(world, 5)
    assert agent.status == "arrived"

    link.enabled = False
    assert team.ask("route", start, goal).status == "unreachable"
    link.remove()
    assert world.links() == []


def test_areas_bodies_and_obstacles_that_move():
    world, team = world_of((0, 30, 0))
    ends = (2, 0, 2), (28, 0, 2)
    world.mark_area((8, 0, 4.5), (2, 1, 12), 3)
    assert team.ask("route", *ends, areas={3: math.inf}).status == "unreachable"
    assert world.add_team(areas={3: math.inf}).ask("route", *ends).status == "unreachable"
    door = world.add_obstacle((20, 0, 3), (1, 2, 7.6))
    statuses = [team.ask("route", *ends, radius=radius).status for radius in (0.4, 1.3)]
    assert statuses == ["complete", "unreachable"]
    world.move_obstacle(door, (20, 0, 30))
    assert team.ask("route", *ends, radius=1.3).status == "complete"


def test_a_bridge_is_built_and_falls():
    world, team = world_of((0, 10, 0), (16, 26, 0))
    ends, box = ((2, 0, 4), (24, 0, 4)), ((10, -1, -1), (16, 1, 10))
    world.replace_geometry(*box, *floors((10, 16, 0)))
    assert team.ask("route", *ends).status == "complete"
    world.replace_geometry(*box)
    assert team.ask("route", *ends).status == "unreachable"


def test_the_game_moves_an_agent_through_a_wall_that_it_has_opened():
    world = World(Level.from_text(".....#.....\n" * 5))
    agent, position = world.add_agent((1, 0), moved_by_game=True), np.array([1.0, 0.0])
    agent.send((9, 0))
    world.set_terrain(5, 4, Terrain.FLOOR)
    for _ in range(300):
        world.update(1 / 30)
        velocity = np.array(agent.desired_velocity)
        position += velocity / 30
        agent.move(position, velocity)
    assert agent.status == "arrived" and math.dist(position, (9, 0)) < 0.3
