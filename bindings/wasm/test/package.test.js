// The tarball, as its user gets it: in Node, under TypeScript and in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const source = fileURLToPath(new URL("..", import.meta.url));
const expected = readFileSync(join(source, "../quick-start.txt"), "utf8");
const project = mkdtempSync(join(tmpdir(), "enfilade-"));
after(() => rmSync(project, { recursive: true }));

const run = (command, ...flags) => execFileSync(command, flags, { cwd: project, encoding: "utf8" });

writeFileSync(join(project, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--silent", `./${run("npm", "pack", "--silent", source).trim()}`);
copyFileSync(join(source, "examples/quick-start.js"), join(project, "quick-start.js"));

test("the quick start prints what every binding's does", () => {
  assert.equal(run(process.execPath, "quick-start.js"), expected);
});

test("the manual's examples run", () => {
  const blocks = readFileSync(join(source, "../../docs/wasm.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms);
  const code = ['import { playMatch } from "enfilade";', ...Array.from(blocks, (block) => block[1])];
  writeFileSync(join(project, "manual.js"), code.join("\n"));
  assert.match(run(process.execPath, "manual.js"), /flank/i);
});

test("the types allow what works and refuse what does not", () => {
  copyFileSync(join(source, "test/types.ts"), join(project, "types.ts"));
  const flags = ["--strict", "--noEmit", "--checkJs", "--target", "es2022", "--module", "nodenext"];
  run(join(source, "node_modules/.bin/tsc"), ...flags, "types.ts", "quick-start.js");
});

test("the quick start runs in a browser, with no bundler", async (context) => {
  const imports = { enfilade: "./node_modules/enfilade/js/index.js" };
  writeFileSync(join(project, "index.html"), `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`);
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer((request, response) => {
    const file = join(project, new URL(request.url, "http://localhost").pathname);
    const type = types[extname(file)];
    if (type && existsSync(file)) response.writeHead(200, { "content-type": type }).end(readFileSync(file));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());

  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  let printed = "";
  page.on("console", (message) => (printed += `${message.text()}\n`));
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await page.evaluate(() => import("./quick-start.js").then(() => {}));
  assert.equal(printed, expected);
});
