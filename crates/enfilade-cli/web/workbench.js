// The level that Set up, Routes and Edit share, and its history. Choosing another level can be undone too.

import { ask, latestOnly } from "./connection.js";
import { fromBase64 } from "./dom.js";
import { levelFromText } from "./hex.js";
import { MeshLevel } from "./mesh.js";
import { onGround } from "./scene.js";

/** @import { Level, Sites, Spot } from "./level.js" */
/** @typedef {{name: string, text: string, sites: Sites | null, problem: string | null, notes: string[], warnings: string[], drawing?: string, key?: string}} Description */

const MOST_UNDOS = 100;

export class Workbench extends EventTarget {
  /** Why no match can be played on the level, if none can. */
  problem = "";
  /** @type {Level[]} */
  earlier = [];
  /** @type {Level[]} */
  later = [];

  /** @param {Description} description */
  constructor(description) {
    super();
    this.level = this.#from(description);
  }

  /** Calls `listener` now, and whenever the level or what is known of it changes. @param {() => void} listener */
  follow(listener) {
    this.addEventListener("change", listener);
    listener();
  }

  /** @param {Description} description */
  open(description) {
    this.replace(this.#from(description));
  }

  /** @param {Level} level */
  replace(level) {
    this.earlier = [...this.earlier, this.level].slice(-MOST_UNDOS);
    this.later = [];
    this.#show(level);
  }

  undo() {
    this.#travel(this.earlier, this.later);
  }

  redo() {
    this.#travel(this.later, this.earlier);
  }

  /** Asks the server where the sites are now, and whether they reach each other. */
  check = latestOnly(async () => {
    const { level } = this;
    const { sites, problem } = await ask("level", level.toJSON()).catch((error) => ({ sites: null, problem: error.message }));
    if (level !== this.level) return;
    [level.sites, this.problem] = [withSpots(level, sites), problem ?? ""];
    this.#show(level);
  });

  /** @param {Level[]} from @param {Level[]} to */
  #travel(from, to) {
    const level = from.pop();
    if (!level) return;
    to.push(this.level);
    this.#show(level);
    this.check();
  }

  /** @param {Level} level */
  #show(level) {
    this.level = level;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Description} description */
  #from({ name, text, sites, problem, notes, warnings, drawing, key }) {
    this.problem = problem ?? "";
    const level = drawing ? new MeshLevel(name, fromBase64(drawing), key) : levelFromText(name, text);
    return Object.assign(level, { notes, warnings, sites: withSpots(level, sites) });
  }
}

/** The server writes a mesh's points as x, y and z, and any other's as a column and a row. @param {Level} level @param {Sites | null} sites @returns {Sites | null} */
function withSpots(level, sites) {
  if (!sites) return sites;
  const spotOf = (/** @type {Spot} */ point) => (level instanceof MeshLevel ? onGround(point.map(Number)) : level.spotOf(level.cellIn(point[0], point[1])));
  const [blue, orange, ...destinations] = [sites.bases.blue, sites.bases.orange, ...sites.destinations].map(spotOf);
  return { ...sites, bases: { blue, orange }, destinations };
}
