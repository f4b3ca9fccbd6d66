// A tournament or a fairness check: its progress, its verdict, and the way to its report.

import { ask } from "./connection.js";
import { Stopped, attempt, make, tell } from "./dom.js";

/** @import { Workbench } from "./workbench.js" */
/** @typedef {{verdict: string, notes: string[], report: string}} Outcome */

/** @param {string} html */
export function reportLink(html) {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  return make("a", { href, target: "_blank", className: "button" }, "Open the report");
}

/** @param {HTMLElement} host @param {Workbench} bench @param {string} kind @param {object} fields */
export async function run(host, bench, kind, fields) {
  const [{ level }, { revision }] = [bench, bench.level];
  const [bar, count] = [make("progress"), make("span", { className: "soft" }, "the start")];
  const stop = make("button", { onclick: () => attempt(() => ask("stop")) }, "Stop");
  const progress = make("div", { className: "fields" }, bar, count, stop);
  host.querySelectorAll("a").forEach((link) => URL.revokeObjectURL(link.href));
  host.replaceChildren(progress);
  host.scrollIntoView({ block: "nearest" });
  tell("");
  try {
    /** @type {Outcome} */
    const { verdict, notes, report } = await ask(kind, fields, (value, max) => {
      Object.assign(bar, { max, value });
      count.textContent = `${value} of ${max}`;
    });
    const stale = make("p", { className: "warning" }, "The level has changed since this was played.");
    bench.follow(() => (stale.hidden = bench.level === level && level.revision === revision));
    host.replaceChildren(stale, make("p", { className: "verdict" }, verdict), ...notes.map((note) => make("p", { className: "soft" }, note)), reportLink(report));
    host.scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    progress.replaceWith(make("p", { className: "soft" }, `Stopped at ${count.textContent}. A tab plays one thing at a time.`));
  } finally {
    progress.remove();
  }
}
