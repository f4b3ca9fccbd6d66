"""A game's whole job: report, ask, move and explain."""

import enfilade

FRAME = 1 / 32
guard, player = (49, 7), (42, 49)

world = enfilade.World(enfilade.Level("hybrid"))
team = world.add_team()
team.report_death((43, 33))
team.report_death((42, 47))

route = team.ask("route", guard, player)
print(f"route: {len(route.points)} points, {route.length:.6f} m, cost {route.cost:.6f}")

cover = team.ask("cover", (50, 42), player)
if cover.position:
    print("cover: {:.3f} {:.3f}, cost {:.6f}".format(*cover.position, cover.cost))

# This one waits for its share of each frame.
world.set_budget(1000)
ticket, frames = team.submit("flank", guard, player), 0
while (flank := ticket.collect()) is None:
    world.update(FRAME)
    frames += 1
print(f"flank: after {frames} frames, cost {flank.cost:.6f}")
print(flank.explain())

agent = world.add_agent(guard)
agent.follow(flank)
for _ in range(320):
    world.update(FRAME)
print("agent: {:.3f} {:.3f} after 10 s".format(*agent.position))
