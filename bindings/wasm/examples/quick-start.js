// A game's whole job: report, ask, move and explain. Each binding's quick start prints the same lines.

import { Level, World, init } from "enfilade";

const FRAME = 1 / 32;
const guard = [49, 0, 7];
const player = [42, 0, 49];

await init();
const world = new World(Level.open("hybrid"));
const team = world.addTeam();
team.reportDeath([43, 0, 33]);
team.reportDeath([42, 0, 47]);

const route = team.ask({ purpose: "route", from: guard, target: player });
console.log(`route: ${route.points.length} points, ${route.length.toFixed(6)} m, cost ${route.cost.toFixed(6)}`);

const cover = team.ask({ purpose: "cover", from: [50, 0, 42], target: player });
if (!cover.position) throw new Error("there is no cover");
console.log(`cover: ${cover.position.x.toFixed(3)} ${cover.position.z.toFixed(3)}, cost ${cover.cost.toFixed(6)}`);

// This one waits for its share of each frame.
world.setBudget(1000);
const ticket = team.submit({ purpose: "flank", from: guard, target: player });
let frames = 0;
let flank;
while (!(flank = ticket.collect())) {
  world.update(FRAME);
  frames += 1;
}
console.log(`flank: after ${frames} frames, cost ${flank.cost.toFixed(6)}`);
console.log(world.explain(flank));

const agent = world.addAgent(guard);
agent.follow(flank.points);
for (let frame = 0; frame < 320; frame++) world.update(FRAME);
console.log(`agent: ${agent.position.x.toFixed(3)} ${agent.position.z.toFixed(3)} after 10 s`);
