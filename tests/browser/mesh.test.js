// The viewer on levels of triangles.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { desk, drag, enfilade, launch, pixelOf, serve, settled, shows, tab, visit } from "./harness.js";

/** A point of the depot's mezzanine with open floor below it, as x, z and height. */
const UPSTAIRS = [-8, -15, 4];
/** Open ground on the way from the blue base to the stairs, as x and z. */
const CRATE = [-30, 0.5];
let browser, server;

before(async () => ([browser, server] = await Promise.all([launch(), serve("view", "depot")])));
after(() => Promise.all([browser?.close(), server?.stop()]));

async function click(page, spot) {
  await settled(page);
  await page.mouse.click(...(await pixelOf(page, "crowd", spot)));
}

test("a click sends an agent upstairs, and with the mezzanine cut away to the floor below", async (context) => {
  const page = await visit(context, browser, server.address);
  await tab(page, "Crowd");
  await shows(page, "#crowd-status", "1 idle");
  await page.keyboard.press("v");
  await click(page, UPSTAIRS);
  await shows(page, "#crowd-status", "1 arrived");
  const [x, y, z] = await page.evaluate(() => window.screens.crowd.agents[0][0]);
  assert.ok(Math.hypot(x + 8, y - 4, z + 15) < 0.5, `${[x, y, z]}`);
  for (let metres = 0; metres < 3; metres++) await page.keyboard.press("PageDown");
  await click(page, UPSTAIRS);
  assert.equal(await page.evaluate(() => window.screens.crowd.goal[2]), 0);
});

test("a hundred agents go round a crate and gather upstairs", { skip: !process.env.ENFILADE_LONG && "it takes a minute, so only the full checks run it" }, async (context) => {
  const page = await visit(context, browser, server.address);
  // The page keeps the time, so a faster clock shortens the wait.
  await page.evaluate(() => ((now) => (performance.now = () => 20 * now()))(performance.now.bind(performance)));
  await tab(page, "Crowd");
  await page.fill("#crowd-size", "100");
  await shows(page, "#crowd-status", "100 idle");
  await page.getByRole("radio", { name: "crate" }).check();
  await click(page, [CRATE[0], CRATE[1], 0]);
  await page.getByRole("radio", { name: "move" }).check();
  await page.evaluate(([x, z]) => {
    window.closest = Infinity;
    const watch = () => {
      for (const [at] of window.screens.crowd.agents) if (at[1] < 1) window.closest = Math.min(window.closest, Math.max(Math.abs(at[0] - x), Math.abs(at[2] - z)));
      requestAnimationFrame(watch);
    };
    watch();
  }, CRATE);
  await click(page, [0, -16, 4]);
  await page.locator("#crowd-status", { hasText: "100 arrived" }).waitFor({ timeout: 120_000 });
  const { closest, positions } = await page.evaluate(() => ({ closest: window.closest, positions: window.screens.crowd.agents.map(([at]) => at) }));
  // The crate reaches 1 m from its middle, and a body 0.6 m.
  assert.ok(closest > 1.3 && closest < 2, `${closest}`);
  // The mezzanine is 6 m wide, so a hundred bodies fill it as far as the top of the stairs.
  assert.ok(positions.every(([x, y, z]) => y > 2 && Math.hypot(x, z + 16) < 25), `${positions}`);
});

test("a dropped OBJ takes crates and danger, which the paths go round", async (context) => {
  writeFileSync(join(desk, "yard.obj"), "v 0 0 0\nv 0 0 30\nv 30 0 30\nv 30 0 0\nf 1 2 3 4\n");
  const page = await visit(context, browser, server.address);
  await shows(page, "#level", "depot");
  await page.setInputFiles("#file", join(desk, "yard.obj"));
  await shows(page, "#level", "yard.obj");
  await tab(page, "Crowd");
  const { blue, orange } = await page.evaluate(() => window.screens.edit.bench.level.sites.bases);
  // Each is put down near the goal before the agent sets out, so that it is still ahead when the path is read.
  const ahead = blue.map((at, axis) => at + 0.8 * (orange[axis] - at));
  const corners = (wanted) => page.waitForFunction((wanted) => `${window.screens.crowd.paths.map((path) => path.corners > 2)}` === `${wanted}`, wanted);
  await page.getByRole("radio", { name: "danger" }).check();
  await click(page, ahead);
  await page.getByRole("radio", { name: "move" }).check();
  await click(page, orange);
  await corners([true, false]);
  await shows(page, "#crowd-status", "1 arrived");
  await tab(page, "Clear");
  await page.getByRole("radio", { name: "crate" }).check();
  await click(page, [15, 15]);
  await page.getByRole("radio", { name: "move" }).check();
  await click(page, blue);
  await corners([true, true]);
});

test("a match on the depot is the command line's, and each death marks its own storey", async (context) => {
  const played = enfilade("match", "--level", "depot", "--blue", "soldier", "--orange", "soldier", "--minutes", "4", "--replay", "depot.replay");
  enfilade("replay", "depot.replay", "--html", "depot.html");
  const page = await visit(context, browser, server.address);
  await page.fill("#minutes", "4");
  await page.click("#start");
  await page.locator("#scrub").waitFor();
  assert.equal(await page.evaluate(() => window.screens.watch.match.replay.hash), played.hash);

  const alone = await visit(context, browser, pathToFileURL(join(desk, "depot.html")).href);
  await alone.locator("#scrub").waitFor();
  await alone.selectOption("#layer", "deaths");
  await settled(alone);
  const marked = await alone.evaluate(() => {
    const { replay, layers } = window.screens.watch.match;
    return replay.deaths[0].map(([tick, , , , at]) => {
      const [before, after] = [tick, tick + 1].map((when) => layers[0].values("deaths", when));
      const heights = [...after.keys()].filter((place) => after[place] > before[place]).map((place) => replay.level.spotOf(place)[2]);
      return { died: at[1], count: heights.length, furthest: Math.max(...heights.map((height) => Math.abs(height - at[1]))) };
    });
  });
  assert.ok(marked.some(({ died }) => died === 4) && marked.some(({ died }) => died === 0));
  assert.ok(marked.every(({ count, furthest }) => count > 5 && furthest < 2), JSON.stringify(marked));
});

test("the Tactics screen's pins can be dragged to another storey", async (context) => {
  const page = await visit(context, browser, server.address);
  await tab(page, "Tactics");
  await shows(page, "#tactics-summary", "candidates");
  await drag(page, "tactics", await page.evaluate(() => window.screens.tactics.pins[0]), UPSTAIRS);
  await page.selectOption("#tactics-view", "visibility");
  await shows(page, "#tactics-summary", "what A sees");
  await page.waitForFunction((spot) => `${window.screens.tactics.picture.lines[0][0]}` === `${spot}`, UPSTAIRS);
});
