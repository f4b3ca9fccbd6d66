// The reports, in a real browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { desk, enfilade, launch } from "./harness.js";

const LEVEL = "<script>document.title=1<!--.txt";
const BOT = '"><img src=x onerror=alert(1)>.toml';
const COMMANDS = {
  tournament: ["--level", LEVEL, "--blue", "soldier", "--orange", BOT, "--matches", "6", "--minutes", "1"],
  study: ["study.toml"],
  fairness: [LEVEL, "--matches", "6", "--minutes", "1"],
  heatmap: [LEVEL, "--events", "log.csv"],
};
let browser;

before(async () => {
  const floor = `${".".repeat(30)}\n`.repeat(6);
  writeFileSync(join(desk, LEVEL), `${floor}B......1......##......2......O\n${floor}`);
  writeFileSync(join(desk, BOT), "deaths = 1");
  writeFileSync(join(desk, "log.csv"), "x,y,team,kind\n3,4,<script>,death\n3,4,<script>,position\n9,4,b,<script>\n");
  writeFileSync(
    join(desk, "study.toml"),
    `title = "</title><script>"\nlevels = ["field", '${LEVEL}']\nblue = "soldier"\nmatches = 4\n` +
      `orange = ['${BOT}', "soldier:deaths=1,enemies=1,exposure=0.01,half_life=120"]\nrules.match.minutes = 1`,
  );
  for (const [command, flags] of Object.entries(COMMANDS)) {
    enfilade(command, ...flags, "--out", command);
  }
  browser = await launch();
});

after(() => browser?.close());

/** The lowest WCAG contrast between the page and any text or mark on it. */
function leastContrast() {
  const luminance = (colour) => {
    const linear = colour.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
  };
  const paper = luminance(getComputedStyle(document.body).backgroundColor);
  const inks = (selector, property) => [...document.querySelectorAll(selector)].map((each) => luminance(getComputedStyle(each)[property]));
  const all = [...inks("h1, h2, p, span, td, th, dd", "color"), ...inks(".bar", "backgroundColor"), ...inks("circle", "fill"), ...inks("use", "stroke")];
  return { paper, least: Math.min(...all.map((ink) => Math.max(ink / paper, paper / ink))) };
}

for (const command of Object.keys(COMMANDS)) {
  for (const [colorScheme, width] of [["light", 1280], ["dark", 340]]) {
    test(`the ${command} report in ${colorScheme}, ${width} pixels wide`, async () => {
      const page = await browser.newPage({ colorScheme, viewport: { width, height: 700 } });
      const address = pathToFileURL(join(desk, command, "report.html")).href;
      const trouble = [];
      page.on("request", (request) => request.url() !== address && !request.url().startsWith("data:") && trouble.push(request.url()));
      page.on("console", (message) => trouble.push(message.text()));
      await page.goto(address);
      await page.evaluate(() => document.querySelectorAll("details").forEach((each) => (each.open = true)));

      assert.deepEqual(trouble, []);
      assert.equal(await page.locator("script, [onerror]").count(), 0);
      assert.ok((await page.innerText("main")).includes(LEVEL));
      assert.ok((await page.locator("h1").boundingBox()).y < 150, "the verdict comes first");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "nothing overflows sideways");
      const drawn = await page.evaluate(() => [...document.images].map((image) => image.naturalWidth > 0 && image.width > 150));
      assert.ok(drawn.length >= 8 && drawn.every(Boolean));
      const { paper, least } = await page.evaluate(leastContrast);
      assert.equal(paper < 0.5, colorScheme === "dark");
      assert.ok(least >= 4.5, `contrast ${least}`);
      await page.close();
    });
  }
}
