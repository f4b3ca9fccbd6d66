// A level in play.

import { Agent } from "./agent.js";
import * as check from "./check.js";
import { answers, levels, loaded, worlds } from "./natives.js";
import { Obstacle } from "./obstacle.js";
import { point } from "./points.js";
import { Team } from "./team.js";

/** @import { AgentOptions } from "./agent.js" */
/** @import { Answer } from "./asking.js" */
/** @import { Level } from "./level.js" */
/** @import { Box } from "./obstacle.js" */
/** @import { Point } from "./points.js" */
/** @import { TeamOptions } from "./team.js" */

/**
 * Every agent, oldest first. The arrays are the caller's to keep.
 * @typedef {object} Crowd
 * @property {Float64Array} ids Each one's `id`.
 * @property {Float32Array} positions The x, y and z of each.
 * @property {Float32Array} velocities Likewise, in metres a second.
 * @property {Float32Array} facings Likewise, as level unit vectors.
 */

/** A level in play: what each team knows, the questions that are waiting, a crowd and obstacles. */
export class World {
  /** @param {Level} level */
  constructor(level) {
    worlds.set(this, new (loaded().World)(levels.get(level)));
  }

  /**
   * Plays one frame: memory fades, waiting questions get the budget, and the crowd moves.
   * @param {number} seconds
   */
  update(seconds) {
    worlds.get(this).update(check.number(seconds, "seconds"));
  }

  /**
   * Sets the steps that each update spends on waiting questions; 20,000 at first.
   * @param {number} steps
   */
  setBudget(steps) {
    worlds.get(this).set_budget(check.whole(steps, "steps"));
  }

  /**
   * Adds a side, which knows of nothing yet.
   * @param {TeamOptions} [options]
   */
  addTeam(options = {}) {
    return new Team(this, options);
  }

  /**
   * Adds an agent on the ground nearest to `position`.
   * @param {Point} position
   * @param {AgentOptions} [options]
   */
  addAgent(position, options = {}) {
    return new Agent(this, position, options);
  }

  /**
   * Adds a box that blocks walking and sight.
   * @param {Box} box
   */
  addObstacle(box) {
    return new Obstacle(this, box);
  }

  /**
   * Reads the whole crowd at once.
   * @returns {Crowd}
   */
  readCrowd() {
    const [ids, motions] = [worlds.get(this).agent_ids(), worlds.get(this).motions()];
    const [positions, velocities, facings] = [0, 3, 6].map((at) => motions.slice(at * ids.length, (at + 3) * ids.length));
    return { ids, positions, velocities, facings };
  }

  /**
   * Whether the line between two points in the air is clear.
   * @param {Point} eye
   * @param {Point} target
   */
  canSee(eye, target) {
    return worlds.get(this).can_see(point(eye, "eye"), point(target, "target"));
  }

  /** The x, y and z of each place, in the order of a layer's values. */
  places() {
    return worlds.get(this).places();
  }

  /**
   * Judges an answer again, by what its team knows now: a line for the position, and one for the route.
   * @param {Answer} answer
   */
  explain(answer) {
    const origin = answers.get(answer);
    if (origin?.world !== this) return check.refuse("answer", "one that this world gave");
    return worlds.get(this).explain(origin.native);
  }

  /** Frees it and all that is in it, without waiting for the garbage collector. */
  free() {
    worlds.free(this);
  }
}
