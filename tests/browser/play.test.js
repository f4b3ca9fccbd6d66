// A person's game, played with real keys and a real mouse; and the charts of the bots' minds.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { LANE, desk, drop, enfilade, launch, opens, pixelOf, reload, serve, settled, shows, tab, visit } from "./harness.js";

let browser;

before(async () => (browser = await launch()));
after(() => browser?.close());

async function open(context, ...flags) {
  const server = await serve(...flags);
  const page = await visit(context, browser, server.address);
  context.after(server.stop);
  return page;
}

const look = (page) =>
  page.evaluate(() => {
    const { match, phase } = window.screens.play;
    const [me, ...others] = match.setup.teams.map((_, agent) => match.pose(agent, match.setup.ticks));
    const gap = ({ at }) => Math.hypot(at[0] - me.at[0], at[2] - me.at[2]);
    const nearest = others.filter((other) => !other.isDead).sort((one, other) => gap(one) - gap(other))[0];
    return { phase, me, nearest, gap: nearest ? gap(nearest) : Infinity, ticks: match.setup.ticks, seed: match.setup.seed };
  });

test("a person runs, kills a zombie, dies and starts again", { timeout: 180_000 }, async (context) => {
  const floor = `${".".repeat(41)}\n`.repeat(20);
  writeFileSync(join(desk, "yard.txt"), `${floor}${".".repeat(20)}B${".".repeat(19)}O\n${floor}`);
  const page = await open(context, "play", "yard.txt");
  await page.getByRole("button", { name: "Start", exact: true }).waitFor();
  await page.keyboard.press("Enter");

  const start = (await look(page)).me.at;
  const before = await pixelOf(page, "play", [start[0], start[2]]);
  await page.keyboard.down("d");
  await page.waitForFunction(() => window.screens.play.match.setup.ticks > 20);
  await page.keyboard.up("d");
  const behind = await pixelOf(page, "play", [start[0], start[2]]);
  assert.ok(behind[0] < before[0] - 30 && Math.abs(behind[1] - before[1]) < 3, "it ran to the right, and the camera followed");

  await page.keyboard.press("Escape");
  await page.getByText("Paused").waitFor();
  await page.waitForTimeout(200);
  const { ticks } = await look(page);
  await page.waitForTimeout(300);
  assert.equal((await look(page)).ticks, ticks);
  await page.getByRole("button", { name: "Go on" }).click();

  await page.evaluate(() => {
    const flash = document.getElementById("flash");
    setInterval(() => (window.hasFlashed ||= flash.getAnimations().length > 0), 50);
  });
  await page.mouse.move(100, 300);
  await page.mouse.down();
  while ((await page.innerText("#play-score")) === "0 killed") {
    const { nearest, gap, phase } = await look(page);
    assert.equal(phase, "playing");
    if (gap > 14) continue;
    const [x, y] = await pixelOf(page, "play", [nearest.at[0], nearest.at[2]]);
    await page.mouse.move(x, y - 12);
  }
  await page.mouse.up();

  await page.getByText("Game over").waitFor({ timeout: 120_000 });
  assert.match(await page.innerText("#curtain-text"), /^[1-4] killed, by wave 1/);
  assert.deepEqual([await page.innerText("#health-figure"), await page.evaluate(() => window.hasFlashed)], ["0", true]);

  await page.getByRole("button", { name: "Watch the replay" }).click();
  await page.locator("#scrub").waitFor();
  await page.keyboard.press("End");
  await page.locator("#feed", { hasText: "brought down survivor" }).waitFor();

  await page.getByRole("button", { name: "Play", exact: true }).first().click();
  await page.getByRole("button", { name: "Play again" }).click();
  await page.locator("#health-figure", { hasText: "100" }).waitFor();
  const again = await look(page);
  assert.deepEqual([again.phase, again.seed, await page.innerText("#play-score")], ["playing", "2", "0 killed"]);
});

test("a person takes a soldier's place in capture the flag, and picks up a flag", async (context) => {
  writeFileSync(join(desk, "lane.txt"), `${`${".".repeat(30)}\n`.repeat(8)}.....B...........O............\n${`${".".repeat(30)}\n`.repeat(8)}`);
  writeFileSync(join(desk, "idle.toml"), "mind.do = 'stand'");
  writeFileSync(join(desk, "duel.toml"), "match.team_size = 1\nbase.radius = 1\nflag.reach = 2");
  const page = await open(context, "play", "lane.txt", "--mode", "ctf", "--orange", "idle.toml", "--rules", "duel.toml");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await page.keyboard.press("v");
  await page.keyboard.down("ArrowRight");
  await page.locator("#play-hands", { hasText: "the orange flag" }).waitFor();
  await page.keyboard.up("ArrowRight");
});

test("a game takes swapped bases, has its own keys, announces a death and a winner, and ignores a last click", async (context) => {
  writeFileSync(join(desk, "lane.txt"), LANE);
  const page = await open(context, "view", "lane.txt");
  await page.check("#swap");
  await page.fill("#minutes", "0.2");
  await page.selectOption("#orange-bot", "veteran");
  await page.click("#join");
  await shows(page, "#curtain-title", "Ready?");
  assert.ok((await look(page)).me.at[0] > 15);
  await page.keyboard.press("?");
  assert.match(await page.innerText("#help"), /aim and fire/);
  assert.doesNotMatch(await page.innerText("#help"), /one tick back|zoom/);
  await tab(page, "Close");

  await page.evaluate(async () => {
    // Fixed inputs make it the same game on any machine: the person runs at the enemy.
    const { prototype } = (await import("/game.js")).Game;
    const { advance } = prototype;
    prototype.advance = function () {
      return advance.call(this, { ticks: 6, velocity: [-100, 0, 0], crouches: false });
    };
    const onChange = (id, react) => new MutationObserver(([{ target }]) => react(target.textContent)).observe(document.getElementById(id), { childList: true });
    onChange("announcement", (text) => (window.announced ||= text));
    // These come from inside the page, so that they are just after the end however slow the machine is.
    onChange("curtain-text", (text) => {
      if (!text.startsWith("Time is up")) return;
      document.getElementById("proceed").click();
      dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    });
  });
  await tab(page, "Start");
  await shows(page, "#curtain-text", "Time is up");
  await page.locator("#proceed:enabled").waitFor();
  assert.match(await page.evaluate(() => window.announced), /^You were \w+ by orange\s\d/);
  const [blue, orange] = await page.evaluate(() => window.screens.play.match.scene(240).score);
  assert.equal(await page.innerText("#curtain-title"), ["Orange wins", "A draw", "Blue wins"][1 + Math.sign(blue - orange)]);

  await tab(page, "Play again");
  await page.waitForFunction(() => window.screens.play.match.setup.seed === "2");
  await drop(page, { "other.txt": LANE });
  await opens(page, "other.txt");
  assert.ok(await page.isVisible("#setup"));
  await reload(page);
  await page.click("#watch-last-game");
  await shows(page, "#about", "deathmatch on lane.txt, seed 1, bases swapped");
});

test("the viewer shows a state chart, a tree and a plan as they stood", async (context) => {
  const lit = (page) => page.locator("#chart [aria-current]").allInnerTexts();
  const atFirst = async (blue, orange) => {
    enfilade("match", "--mode", "ctf", "--level", "maze", "--blue", blue, "--orange", orange, "--minutes", "3", "--replay", "flags.replay");
    const page = await open(context, "view", "flags.replay");
    await page.getByLabel(/blue\s1/).click();
    await page.click("#play");
    await page.fill("#scrub", "5");
    await settled(page);
    return page;
  };
  let page = await atFirst("flagger", "flagger-planner");
  assert.deepEqual((await lit(page)).slice(0, 2), ["attack", "pick up enemy flag"]);
  await page.getByLabel(/orange\s1/).click();
  await page.locator("#chart .plan", { hasText: /hold the enemy flag.*take enemy flag.*carry it home/ }).waitFor();

  page = await atFirst("flagger-tree", "soldier");
  assert.match((await lit(page)).join("|"), /^reactive selector.*attack.*take_enemy_flag/s);
  const changes = await page.evaluate(() => window.screens.watch.match.replay.minds[0].changes);
  const [tick, state] = changes.find(([tick, state]) => tick > 5 && !state.startsWith("attack"));
  await page.fill("#scrub", String(tick));
  await settled(page);
  assert.match((await lit(page))[1], new RegExp(`^${state}`));
});

test("a replay's ground is as it was at each tick, whichever way it is scrubbed", async (context) => {
  enfilade("match", "--mode", "survival", "--level", "field", "--blue", "survivor", "--orange", "soldier", "--replay", "waves.replay");
  const page = await open(context, "view", "waves.replay");
  await page.click("#play");
  const last = await page.getAttribute("#scrub", "max");
  const groundAt = async (tick) => {
    await page.fill("#scrub", String(tick));
    await settled(page);
    return page.evaluate(() => window.screens.watch.match.replay.level.toText());
  };
  const [first, early] = [await groundAt(0), await groundAt(330), await groundAt(last)];
  assert.notEqual(first, early);
  assert.deepEqual([await groundAt(330), await groundAt(0)], [early, first]);
});
