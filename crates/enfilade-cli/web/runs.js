// A tournament or a fairness check: its progress, its verdict, and the way to its report.

import { ask } from "./connection.js";
import { attempt, make, tell } from "./dom.js";

/** @typedef {{verdict: string, notes: string[], report: string}} Outcome */

/** @param {string} html */
export function reportLink(html) {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  return make("a", { href, target: "_blank", className: "button" }, "Open the report");
}

/** @param {HTMLElement} host @param {string} kind @param {object} fields */
export async function run(host, kind, fields) {
  const [bar, count] = [make("progress"), make("span", { className: "soft" }, "starting")];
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
    host.replaceChildren(make("p", { className: "verdict" }, verdict), ...notes.map((note) => make("p", { className: "soft" }, note)), reportLink(report));
    host.scrollIntoView({ block: "nearest" });
  } finally {
    progress.remove();
  }
}
