// What the Watch screen says of a match.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { LANE, desk, drop, enfilade, launch, opens, scrub, serve, settled, shows, tab, visit } from "./harness.js";

let browser, server;

before(async () => {
  writeFileSync(join(desk, "lane.txt"), LANE);
  const record = (name, ...flags) => enfilade("match", "--level", "hybrid", "--minutes", "2", "--replay", name, ...flags);
  record("duel.replay", "--blue", "pack", "--orange", "soldier:fire=5");
  record("turns.replay", "--blue", "soldier:enemies=1,half_life=7", "--orange", "runner:half_life=11", "--mode", "gauntlet");
  enfilade("match", "--level", "lane.txt", "--minutes", "2", "--replay", "brawl.replay", "--blue", "hunter", "--orange", "hunter");
  [browser, server] = await Promise.all([launch(), serve("view", "lane.txt")]);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

async function watch(context, name, viewport, options) {
  const page = await visit(context, browser, server.address, viewport, options);
  await opens(page, "lane.txt");
  await drop(page, { [name]: readFileSync(join(desk, name)) });
  await page.click("#play");
  return page;
}

/** For each of a body's routes: its cost on the page's map, the cost that the bot recorded, and how much of that was for fire. */
const routeCosts = (page, agent) =>
  page.evaluate((agent) => {
    const { replay, layers } = window.screens.watch.match;
    return replay.minds[agent].routes.filter(([, route]) => route).map(([tick, { points, layers: paid }]) => {
      const values = layers[replay.team(agent, tick)].values("route cost", tick);
      let drawn = 0;
      points.slice(1).forEach(([x, , z], leg) => {
        const [fromX, , fromZ] = points[leg];
        for (let part = 0.0005; part < 1; part += 0.001) drawn += (values[replay.level.cellAt(fromX + part * (x - fromX), fromZ + part * (z - fromZ))] * Math.hypot(x - fromX, z - fromZ)) / 1000;
      });
      return [drawn, Object.values(paid).reduce((sum, each) => sum + each, 0), paid.fire ?? 0];
    });
  }, agent);

function assertPaid(costs) {
  assert.ok(costs.some(([, , fire]) => fire > 2));
  for (const [drawn, paid] of costs) assert.ok(Math.abs(drawn - paid) < 0.5 + 0.02 * paid, `${drawn} against ${paid}`);
}

test("the route cost includes the fire layer, which can be shown", async (context) => {
  const page = await watch(context, "duel.replay");
  assertPaid((await Promise.all([5, 6, 7, 8, 9].map((agent) => routeCosts(page, agent)))).flat());
  await page.selectOption("#layer", "fire");
  await settled(page);
  assert.match(await page.getAttribute("#legend", "data-name"), /^blue: fire \(not tracked/);
  await page.selectOption("#layer-team", "orange");
  await scrub(page, await page.evaluate(() => window.screens.watch.match.layers[1].fire.peak));
  assert.ok(await page.evaluate(() => window.screens.watch.stage.sheets.heat.includes(255)));
});

test("in the second turn the panel, the roster and the layer are the second contestant's", async (context) => {
  const page = await watch(context, "turns.replay");
  assertPaid((await Promise.all([0, 1, 2, 3, 4].map((agent) => routeCosts(page, agent)))).flat());
  const colourOf = (name) => page.getByLabel(name).evaluate((chip) => chip.style.getPropertyValue("--tone"));
  await page.getByLabel(/runner\s1/).click();
  await scrub(page, 1100);
  const first = [await colourOf(/runner\s2/), await colourOf(/sentry\s1/), await page.inputValue("#layer-team")];
  assert.deepEqual(first, ["rgb(84 166 255 / 1)", "rgb(242 97 115 / 1)", "blue"]);

  await scrub(page, 1205);
  assert.deepEqual([await colourOf(/runner\s2/), await colourOf(/sentry\s1/), await page.inputValue("#layer-team")], ["rgb(255 158 64 / 1)", first[1], "orange"]);
  assert.deepEqual([await page.innerText("#died"), await page.innerText("#remembers")], ["not yet", "0 deaths and 0 sightings in all"]);
  const times = await page.locator("#reasons time").allInnerTexts();
  assert.ok(times.length > 0 && times.every((time) => time.startsWith("1:00")), `${times}`);
  await page.getByLabel(/sentry\s1/).click();
  await shows(page, "#remembers", "a sentry has no team");
  assert.equal(await page.inputValue("#layer-team"), "orange");
});

test("a victim's panel names its killer and is not cut off, and a click on a kill brings it into view", async (context) => {
  const page = await watch(context, "duel.replay");
  const [tick, killer, victim] = await page.evaluate(() => {
    const { replay } = window.screens.watch.match;
    const [tick, killer, victim] = replay.events.kills[0];
    return [tick, replay.name(killer), victim];
  });
  await scrub(page, tick);
  await page.evaluate(() => Object.assign(window.screens.watch.stage.camera, { centre: [0, 0], scale: 100, isFitted: false }));
  await page.locator("#feed .line").last().click();
  const pixels = await page.evaluate(([tick, victim]) => {
    const { match, stage: { camera } } = window.screens.watch;
    return [tick - 40, tick - 1].flatMap((when) => camera.project(match.replay.pose(victim, when).at).map((at, axis) => at / camera.size[axis]));
  }, [tick, victim]);
  assert.ok(pixels.every((part) => part > 0.05 && part < 0.95), `${pixels}`);

  await scrub(page, tick);
  assert.match(await page.innerText("#body"), /^killed, and respawned/);
  assert.match(await page.innerText("#died"), new RegExp(`^0\\.0\\ss ago, \\w+ by ${killer} from \\d+`));
  assert.match(await page.innerText("#remembers"), /1 death and/);
  await page.locator("#remembers").evaluate((each) => (each.style.width = "60px"));
  assert.ok(await page.locator("#remembers").evaluate((each) => each.scrollHeight <= each.clientHeight));
});

test("a finger scrolls the feed back to the first kill and Set up to its end, and changes nothing", async (context) => {
  const page = await watch(context, "brawl.replay", { width: 800, height: 420 }, { hasTouch: true });
  const touch = await page.context().newCDPSession(page);
  const swipe = async (target) => {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const at = (up) => [{ x: x + 0.7 * width, y: y + height / 2 - up }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (const up of [20, 50, 80, 80]) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(up) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settled(page);
  };
  await scrub(page, 2400);
  const kills = await page.evaluate(() => window.screens.watch.match.replay.events.kills.length);
  assert.ok(kills > (await page.locator("#feed .line").count()));
  await swipe(page.locator("#feed .line").nth(5));
  await page.waitForFunction(() => document.getElementById("feed").scrollTop > 0);
  assert.equal(await page.inputValue("#scrub"), "2400");
  await page.waitForFunction((kills) => Object.assign(document.getElementById("feed"), { scrollTop: 1e6 }).children.length === kills, kills);
  await page.locator("#feed .line").last().tap();
  await shows(page, "#time", /^0:0/);

  await tab(page, "Set up");
  await swipe(page.getByLabel("blue deaths"));
  await page.waitForFunction(() => document.querySelector("#setup aside").scrollTop > 0);
  assert.deepEqual([await page.getByLabel("blue deaths").inputValue(), await page.isHidden("#blue-reset")], ["0", true]);
});

test("a control match shows its zone, and is played by the chosen rules", async (context) => {
  const page = await visit(context, browser, server.address);
  await opens(page, "lane.txt");
  await tab(page, "Set up");
  await page.selectOption("#mode", "control");
  await page.selectOption("#rules", "shooter");
  await page.selectOption("#blue-bot", "regular");
  await page.selectOption("#orange-bot", "veteran");
  await page.fill("#minutes", "1");
  await page.click("#start");
  await shows(page, "#about", "control on lane.txt");
  const { hash, zone } = await page.evaluate(() => ({ hash: window.screens.watch.match.replay.hash, zone: window.screens.watch.match.replay.scene(10).zone }));
  assert.equal(hash, enfilade("match", "--level", "lane.txt", "--mode", "control", "--rules", "shooter", "--blue", "regular", "--orange", "veteran", "--minutes", "1").hash);
  assert.equal(zone.length, 3);
});

// The file is the first 20 s of a game on a small yard, in which guards 1 and 2 meet actor 0 and guard 2 dies.
test("a game's own recording shows each member's states, senses, queries and callouts", async (context) => {
  writeFileSync(join(desk, "game.replay"), readFileSync(new URL("game.replay", import.meta.url)));
  const page = await watch(context, "game.replay");
  await scrub(page, 390);
  await page.getByRole("button", { name: "blue\u00a01" }).first().click();
  await shows(page, "#about", "a game on");
  await shows(page, "#doing", "peeking");
  await shows(page, "#sees", "orange\u00a00");
  await shows(page, "#notes", "asks for cover, and took one");
  await shows(page, "#notes", "calls man down");
  await shows(page, "#feed", "died");
});
