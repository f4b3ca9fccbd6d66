// A team's layers as they stood at any tick, worked out from the replay's events.

import { countUpTo, latest } from "./replay.js";

/** @import { Point } from "./camera.js" */
/** @import { Replay } from "./replay.js" */

const STEPS_IN_HALF_LIFE = 8;

/** The sum of weight × layer, which is what the team's routes pay. */
export const COST = "route cost";

/** Reports that fade. Each reported cell keeps its running total, so that no tick needs the ticks before it. */
class Memory {
  /** For each cell, the tick of each report and the total just after it. @type {Map<number, [number, number][]>} */
  #totals = new Map();

  /** @param {Replay} replay @param {[number, Point][]} reports @param {number} halfLife Seconds, or NaN for none. */
  constructor(replay, reports, halfLife) {
    this.replay = replay;
    this.halfLife = halfLife || Infinity;
    // A team takes in an event in the tick after it.
    this.reports = reports.map(([tick, at]) => /** @type {[number, number]} */ ([tick + 1, replay.level.cellAt(at[0], at[2], at[1])]));
    for (const [tick, cell] of this.reports) {
      const totals = this.#totals.get(cell) ?? [];
      totals.push([tick, this.#faded(totals.at(-1), tick) + 1]);
      this.#totals.set(cell, totals);
    }
  }

  /** @param {number} tick */
  #steps(tick) {
    return Math.floor((this.replay.seconds(tick) * STEPS_IN_HALF_LIFE) / this.halfLife + 1e-9);
  }

  /** @param {[number, number] | undefined} total @param {number} tick */
  #faded(total, tick) {
    return total ? total[1] * 2 ** ((this.#steps(total[0]) - this.#steps(tick)) / STEPS_IN_HALF_LIFE) : 0;
  }

  /** Differs between two ticks only if the values do. @param {number} tick */
  version(tick) {
    return countUpTo(this.reports, tick) + this.#steps(tick);
  }

  /** @param {number} tick */
  values(tick) {
    const [{ level }, reach] = [this.replay, this.replay.rule("layers.memory_reach")];
    const values = new Float32Array(level.cells.length);
    for (const [cell, totals] of this.#totals) {
      const amount = this.#faded(latest(totals, tick), tick);
      level.around(cell, reach, (near) => (values[near] += amount));
    }
    return values;
  }
}

export class TeamLayers {
  /** The top of each layer's scale, which stays put through the match. @type {Map<string, number>} */
  #tops = new Map();
  /** @type {{key: string, bytes: Uint8Array} | null} */
  #drawn = null;

  /** @param {Replay} replay @param {number} team */
  constructor(replay, team) {
    this.replay = replay;
    this.settings = replay.setup.bots[team].settings;
    const halfLife = Number(this.settings.half_life);
    /** @type {Map<string, Memory>} */
    this.memories = new Map([
      ["deaths", new Memory(replay, replay.deaths[team].map((kill) => [kill[0], kill[6]]), halfLife)],
      ["enemies", new Memory(replay, replay.sightings[team].map((sighting) => [sighting[0], sighting[3]]), halfLife)],
    ]);
    this.names = [...this.memories.keys(), ...replay.setup.layers.map(([name]) => name)];
  }

  /** @param {string} name @param {number} tick @returns {Float32Array} */
  values(name, tick) {
    const memory = this.memories.get(name);
    if (memory) return memory.values(tick);
    const { level, setup, terrain } = this.replay;
    const values = new Float32Array(level.cells.length);
    if (name === COST) {
      for (const layer of this.names.filter((each) => Number(this.settings[each]) > 0)) {
        const [weight, isRooted] = [Number(this.settings[layer]), this.memories.has(layer) && this.settings.curve === "sqrt"];
        const parts = this.values(layer, tick);
        for (let cell = 0; cell < values.length; cell++) values[cell] += weight * (isRooted ? Math.sqrt(parts[cell]) : parts[cell]);
      }
    } else {
      const index = setup.layers.findIndex((layer) => layer[0] === name);
      const unit = setup.layers[index][1] / 255;
      for (let cell = 0; cell < values.length; cell++) values[cell] = terrain[index * values.length + cell] * unit;
    }
    return values;
  }

  /** @param {string} name */
  top(name) {
    if (!this.#tops.has(name)) {
      const peaks = [1, 2, 3, 4].map((quarter) => this.values(name, (this.replay.setup.ticks * quarter) / 4).reduce((top, value) => Math.max(top, value)));
      this.#tops.set(name, Math.max(...peaks));
    }
    return this.#tops.get(name) ?? 0;
  }

  /** Whether it is drawn on a square-root scale, which keeps one report visible beside a hot spot. @param {string} name */
  isRooted(name) {
    return name === COST || this.memories.has(name);
  }

  /** A byte a cell, and the same array for as long as nothing changes. @param {string} name @param {number} tick */
  heat(name, tick) {
    const versions = [...this.memories].filter(([each]) => name === each || name === COST).map(([, memory]) => memory.version(tick));
    const key = `${name} ${versions}`;
    if (this.#drawn?.key !== key) {
      const [values, top, isRooted] = [this.values(name, tick), this.top(name) || 1, this.isRooted(name)];
      const bytes = new Uint8ClampedArray(values.length);
      for (let cell = 0; cell < values.length; cell++) bytes[cell] = 255 * (isRooted ? Math.sqrt(values[cell] / top) : values[cell] / top);
      this.#drawn = { key, bytes: new Uint8Array(bytes.buffer) };
    }
    return this.#drawn.bytes;
  }
}
