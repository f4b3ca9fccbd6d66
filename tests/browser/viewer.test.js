// The viewer's screens, used as a person would.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { desk, drag, enfilade, launch, openReport, scrub, serve, settled, shows, tab, visit } from "./harness.js";

const WARY = "soldier:deaths=1,enemies=0.5,exposure=0.01,half_life=60,curve=sqrt";
const HALL = "<b>hall.txt";
let browser, server, recorded;

before(async () => {
  const floor = `${".".repeat(31)}\n`.repeat(10);
  writeFileSync(join(desk, HALL), `${floor}B${".".repeat(29)}O\n${floor}`);
  recorded = enfilade("match", "--level", "hybrid", "--blue", "pack", "--orange", WARY, "--replay", "a.replay");
  [browser, server] = await Promise.all([launch(), serve("view")]);
});

after(() => Promise.all([browser?.close(), server?.stop()]));

const score = async (page) => ({ blue: Number(await page.innerText("#blue-score")), orange: Number(await page.innerText("#orange-score")) });

async function withFile(context, name, viewport) {
  const page = await visit(context, browser, server.address, viewport);
  await shows(page, "#level-note", "100 × 100");
  await page.setInputFiles("#file", join(desk, name));
  await (name.endsWith(".replay") ? page.locator("#scrub").waitFor() : shows(page, "#level", name));
  return page;
}

test("a match set up in the page is the command line's, and can be scrubbed and questioned", async (context) => {
  const page = await visit(context, browser, server.address);
  await page.selectOption("#level", "maze");
  await page.waitForFunction(() => window.screens.edit.bench.level.name === "maze");
  await page.selectOption("#blue-bot", "hunter");
  await page.getByLabel("orange deaths").fill("9");
  await page.fill("#minutes", "5");
  await page.click("#start");
  await page.waitForFunction(() => window.screens.watch.tick > 5);

  await scrub(page, 6000);
  const expected = enfilade("match", "--level", "maze", "--blue", "hunter", "--orange", "soldier:deaths=1", "--minutes", "5");
  assert.deepEqual(await score(page), expected.score);
  assert.ok((await page.locator("#feed .line").count()) >= 6);

  const { tick, at } = await page.evaluate(() => {
    const { replay } = window.screens.watch.match;
    const [tick] = replay.minds[7].routes.find(([, taken, shortest]) => taken?.length > shortest?.length + 5);
    return { tick, at: replay.pose(7, tick).at };
  });
  await scrub(page, tick);
  await drag(page, "watch", [at[0], at[2]]);
  await shows(page, "#doing", /orange\s3/);
  const figures = async (name) => (await page.locator("#route tr", { hasText: name }).locator("td").allInnerTexts()).map(Number);
  const [metres, deaths, cost] = [await figures("metres"), await figures("deaths"), await figures("cost")];
  assert.ok(metres[0] > metres[1] && deaths[0] < deaths[1] && cost[0] < cost[1], `${metres} ${deaths} ${cost}`);
  assert.match(await page.innerText("#because"), /^for 0\.0 s: \w+/);

  const picture = () => page.locator("#watch-stage").screenshot();
  for (const key of ["l", "t", "v", "r", "c", "+"]) {
    const before = await picture();
    await page.keyboard.press(key);
    await settled(page);
    assert.ok(!before.equals(await picture()), `${key} changes the picture`);
  }
  for (const key of [".", ".", ",", "ArrowRight", "]"]) await page.keyboard.press(key);
  assert.deepEqual([await page.evaluate(() => window.screens.watch.tick), await page.inputValue("#speed")], [tick + 101, "2×"]);
});

test("the page's layers and tracks agree with what the bots recorded", async (context) => {
  const page = await withFile(context, "a.replay");
  const { costs, strays } = await page.evaluate(() => {
    const { replay, layers } = window.screens.watch.match;
    const costs = replay.minds[6].routes.filter(([, route]) => route).filter((_, index) => index % 5 === 0).map(([tick, route]) => {
      const values = layers[1].values("route cost", tick);
      let sum = 0;
      route.points.slice(1).forEach((to, leg) => {
        const from = route.points[leg];
        for (let part = 0.0005; part < 1; part += 0.001) {
          const cell = replay.level.cellAt(from[0] + part * (to[0] - from[0]), from[2] + part * (to[2] - from[2]));
          sum += (values[cell] * Math.hypot(to[0] - from[0], to[2] - from[2])) / 1000;
        }
      });
      return [sum, Object.values(route.layers).reduce((all, each) => all + each)];
    });
    const strays = replay.events.shots.map(([tick, shooter, , from]) => Math.hypot(...replay.pose(shooter, tick - 1).at.map((at, axis) => at - from[axis])));
    return { costs, strays };
  });
  assert.ok(costs.length > 20 && strays.length > 1000);
  for (const [drawn, paid] of costs) assert.ok(Math.abs(drawn - paid) < 0.2 + 0.01 * paid, `${drawn} against ${paid}`);
  assert.ok(Math.max(...strays) < 0.03);
});

test("walls, danger and dragged ends change both routes", async (context) => {
  const page = await withFile(context, HALL);
  const route = async (holds) => {
    const both = (found) => found.length === 2 && found.every(holds);
    for (let tries = 0; !both(await page.evaluate(() => window.screens.routes.found.map(({ length, cost }) => ({ length, cost })))); tries++) {
      assert.ok(tries < 600, String(holds));
      await settled(page);
    }
  };
  await tab(page, "Routes");
  await route((found) => found.length === 30);
  await drag(page, "routes", [15, 3], [15, 17]);
  await route((found) => found.length > 34 && Math.abs(found.cost - found.length) < 1e-9);
  const [guided, blind] = await page.locator("#route-figures tr", { hasText: "expanded" }).locator("td").allInnerTexts();
  assert.ok(Number(guided) < Number(blind));
  await page.getByRole("radio", { name: "danger" }).check();
  await drag(page, "routes", [22, 0], [22, 20]);
  await route((found) => found.cost > found.length + 14);
  await drag(page, "routes", [30, 10], [5, 10]);
  await route((found) => found.cost === 5);
  await page.getByRole("radio", { name: "wall" }).check();
  await drag(page, "routes", [3, 0], [3, 20]);
  await shows(page, "#route-note", "cannot be reached");
});

test("every search can be watched in the sandbox", async (context) => {
  const page = await withFile(context, HALL);
  await tab(page, "Routes");
  await drag(page, "routes", [15, 3], [15, 17]);
  const names = await page.locator("#right-search option").allInnerTexts();
  assert.ok(names.includes("jps") && names.includes("tba"));
  for (const name of names) {
    await page.selectOption("#right-search", name);
    await page.locator("#route-figures").getByRole("columnheader", { name, exact: true }).last().waitFor();
    await page.waitForFunction(() => window.screens.routes.found[1]?.complete && window.screens.routes.found[1].length > 34);
  }
});

test("a position query explains each candidate, and follows its pins and its text", async (context) => {
  const floor = `${".".repeat(31)}\n`.repeat(10);
  writeFileSync(join(desk, "post.txt"), `${floor}B.......=.....................O\n${floor}`);
  const page = await withFile(context, "post.txt");
  await tab(page, "Tactics");
  await shows(page, "#tactics-summary", "candidates");
  const pins = await page.evaluate(() => window.screens.tactics.pins);
  await drag(page, "tactics", pins[2], [25, 10]);
  await drag(page, "tactics", pins[0], [6, 14]);
  await shows(page, "#tactics-note", /^[5-7],10: [\d.]+\s+= [\d.]+ safe\s+\+ [\d.]+ near/);
  await shows(page, "#tactics-summary", "crouching, with a line of fire");
  await drag(page, "tactics", [10, 14]);
  await shows(page, "#tactics-note", "10,14: rejected by hidden");
  await page.fill("#query", "[[attempt]]\nradius = 5\nrequire = ['covr']");
  await shows(page, "#tactics-problem", /line 3.*covr/);
  for (const [view, words] of [["cover", "hides a standing body"], ["visibility", "what A sees"], ["occupancy", "3 s after"], ["regions", "Rooms (teal): 1"]]) {
    await page.selectOption("#tactics-view", view);
    await shows(page, "#tactics-summary", words);
    assert.ok(await page.evaluate(() => Object.values(window.screens.tactics.stage.sheets).some((sheet) => sheet.some(Boolean))), view);
  }
});

test("a level is edited, undone, downloaded and judged", async (context) => {
  const page = await withFile(context, HALL);
  await tab(page, "Edit");
  await drag(page, "edit", [15, 0], [15, 20]);
  await shows(page, "#edit .about-level", "reach");
  await page.keyboard.press("Control+z");
  await page.locator("#edit .about-level").waitFor({ state: "hidden" });
  await page.check("#mirror");
  for (const [tool, spot] of [["low cover", [4, 0]], ["blue base", [1, 0]], ["destination", [2, 0]], ["health kit", [3, 0]]]) {
    await page.getByRole("radio", { name: tool }).check();
    await drag(page, "edit", spot);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-level")]);
  const dots = (count) => ".".repeat(count);
  assert.equal(readFileSync(await download.path(), "utf8"), `.B1+=${dots(26)}\n${`${dots(31)}\n`.repeat(19)}${dots(26)}=+2O.\n`);
  await page.fill("#fairness-matches", "4");
  await page.click("#fairness");
  await shows(page, "#fairness-result .verdict", "The level");
  assert.equal(await page.locator("#setup b, #edit b").count(), 0);
});

async function followDeath(report) {
  const link = report.locator(".map a").nth(3);
  const [, hash, tick, victim] = (await link.getAttribute("href")).match(/#(\w+)\.(\d+)\.(\d+)$/);
  const [page] = await Promise.all([report.context().waitForEvent("page"), link.click()]);
  await page.locator("#doing").waitFor();
  const shown = await page.evaluate(async ([tick, victim]) => {
    const { match, chosen, tick: now } = (await import("/main.js")).screens.watch;
    return [match.replay.hash, chosen, tick - now, match.replay.events.kills.some((kill) => kill[0] === tick && kill[2] === victim)];
  }, [Number(tick), Number(victim)]);
  assert.deepEqual(shown, [hash, Number(victim), 60, true]);
}

test("a tournament's report opens, and a death on it leads to that moment", async (context) => {
  const page = await visit(context, browser, server.address);
  await page.fill("#matches", "6");
  await page.fill("#minutes", "2");
  await page.click("#tournament");
  const report = await openReport(page);
  assert.equal(await report.innerText("h1"), await page.innerText(".verdict"));
  await followDeath(report);
});

test("a saved report leads to its moments too", async (context) => {
  enfilade("tournament", "--level", "maze", "--blue", "pack", "--orange", WARY, "--matches", "4", "--minutes", "1", "--seed", "9", "--out", "saved");
  const own = await serve("view", "saved");
  context.after(own.stop);
  await followDeath(await openReport(await visit(context, browser, own.address)));
});

test("an exported replay plays with no server", async (context) => {
  assert.deepEqual(enfilade("replay", "a.replay", "--html", "a.html"), { score: recorded.score, hash: recorded.hash, warnings: [] });
  assert.ok(statSync(join(desk, "a.replay")).size < 2e6);
  const page = await visit(context, browser, pathToFileURL(join(desk, "a.html")).href);
  await page.waitForFunction(() => window.screens.watch.tick > 5);
  await scrub(page, 24000);
  assert.deepEqual(await score(page), recorded.score);
  await page.getByLabel(/blue\s2/).click();
  await shows(page, "#doing", /blue\s2/);
});

test("every screen fits a phone", async (context) => {
  const page = await withFile(context, "a.replay", { width: 390, height: 844 });
  await page.getByLabel(/orange\s1/).click();
  for (const name of ["Watch", "Set up", "Routes", "Tactics", "Edit"]) {
    await tab(page, name);
    const overflowing = await page.evaluate(() => [...document.querySelectorAll("body *")].filter((each) => each.getBoundingClientRect().right > innerWidth + 1));
    assert.equal(overflowing.length, 0, name);
    assert.ok((await page.locator(".stage:visible").first().boundingBox()).height > 200, name);
  }
});

test("bad files and a lost connection get a message, and lose nothing", async (context) => {
  const own = await serve("view", "a.replay");
  const page = await visit(context, browser, own.address);
  context.after(own.stop);
  await page.locator("#scrub").waitFor();
  const whole = readFileSync(join(desk, "a.replay"));
  const files = [
    ["cut.replay", whole.subarray(0, 5000), "cut off after 5000 bytes"],
    ["bent.replay", Buffer.from(whole).fill(7, 9000, 9020), "damaged"],
    ["ragged.txt", Buffer.from("...\n..\n"), "line 2"],
    ["wide.txt", Buffer.from(".".repeat(1025)), "1024 × 1024"],
  ];
  for (const [name, buffer, message] of files) {
    await page.setInputFiles("#file", { name, buffer, mimeType: "text/plain" });
    await shows(page, "#notice", new RegExp(`${name}.*${message}`));
  }
  await own.stop();
  await shows(page, "#offline", "connection to the viewer is lost");
  await scrub(page, 24000);
  assert.deepEqual(await score(page), recorded.score);

  context.after((await serve("view", "--port", new URL(own.address).port)).stop);
  await tab(page, "Set up");
  await page.fill("#minutes", "1");
  await page.click("#start");
  await shows(page, "#time", "/ 1:00");
});

test("the server reads no file for a page, and bounds its work", async (context) => {
  writeFileSync(join(desk, "bot.toml"), "deaths = 1");
  const page = await visit(context, browser, server.address);
  const refusal = (kind, fields) => page.evaluate(async (request) => (await import("/connection.js")).ask(...request).then(() => "answered", String), [kind, fields]);
  const setup = { level: { name: "lane", text: "B..O" }, mode: "deathmatch", bots: ["pack", "pack"], seed: "1", minutes: 1 };
  assert.equal(await refusal("play", { setup }), "answered");
  const upload = (request) => page.evaluate(async (request) => (await import("/connection.js")).upload(request).then(() => "answered", String), request);
  assert.match(await upload({ name: HALL, options: "" }), /a level is field/);
  assert.match(await upload({ name: "field", options: `file = "${HALL}"` }), /not a level's \.toml/);
  assert.match(await refusal("level", { name: HALL }), /bad request/);
  assert.match(await refusal("play", { setup: { ...setup, bots: ["pack", "bot.toml"] } }), /bot\.toml/);
  assert.match(await refusal("play", { setup: { ...setup, minutes: 61 } }), /up to 60 minutes/);
  assert.match(await refusal("tournament", { setup, matches: 2002 }), /up to 2000 matches/);
  assert.match(await refusal("launch", {}), /bad request/);
  const outcome = await page.evaluate(() => new Promise((done) => {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => socket.send(" ".repeat(5 << 20));
    socket.onmessage = socket.onclose = (event) => done(event.type);
  }));
  assert.equal(outcome, "close");
});

test("a closed tab stops its work", { skip: process.platform !== "linux" && "reads /proc" }, async (context) => {
  const own = await serve("view");
  context.after(own.stop);
  const page = await visit(context, browser, own.address);
  await page.fill("#matches", "2000");
  await page.fill("#minutes", "60");
  await page.click("#tournament");
  await shows(page, "#tournament-progress", /[1-9] of 2000/);
  await page.close();
  const cpuTicks = () => readFileSync(`/proc/${own.pid}/stat`, "utf8").split(" ").slice(13, 15).reduce((sum, each) => sum + Number(each), 0);
  const atClose = cpuTicks();
  for (let last = -1; last !== cpuTicks(); await new Promise((done) => setTimeout(done, 500))) {
    last = cpuTicks();
    assert.ok(last - atClose < 1000, "the whole tournament would take about 20,000");
  }
});
