// Questions, tickets and answers.

import * as check from "./check.js";
import { answers, worlds } from "./natives.js";
import { point, vectorAt } from "./points.js";

/** @import { Point, Vector } from "./points.js" */
/** @import { World } from "./world.js" */

/**
 * Where to go, and by which way. The team's other known enemies count as threats too.
 * @typedef {object} Question
 * @property {"route" | "cover" | "flank" | "firing_position" | "retreat"} purpose What it is after.
 * @property {Point} from Where the one who asks is standing.
 * @property {Point} target A route's goal, or else the feet of the main threat.
 * @property {Point} [facing] The way that the threat faces; by default, toward the one who asks.
 * @property {number} [range] Metres on foot to cover (10) or a retreat (12), or from the threat to a flank or firing position (15).
 * @property {number} [radius] The radius in metres of the body that is to go. With 0, the default, it is the level's own.
 * @property {boolean} [partial] Whether a route to a goal that cannot be reached leads as near as it can.
 * @property {number} [member] Who asks. The position is then reserved for it, and others' are passed over.
 */

/**
 * A position and the way there.
 * @typedef {object} Answer
 * @property {"complete" | "partial" | "unreachable" | "nowhere"} status How the question ended.
 * @property {Vector[]} points Points to walk between, with both ends. There are none unless it is complete or partial.
 * @property {Vector | undefined} position Where the route ends.
 * @property {number} length The route's length in metres.
 * @property {number} cost Its length, and what the team's layers added to that.
 * @property {"standing" | "crouching" | "prone"} stance The highest stance that hides the position from the threat.
 * @property {boolean} canFire Whether standing up there gives a line of fire to the threat.
 */

export const question = check.fields(
  { facing: point, range: check.number, radius: check.number, partial: check.boolean, member: check.whole },
  { purpose: check.oneOf("route", "cover", "flank", "firing_position", "retreat"), from: point, target: point },
);

/**
 * @param {World} world
 * @param {any} native
 * @returns {Answer}
 */
export function readAnswer(world, native) {
  const numbers = native.points();
  const points = Array.from({ length: numbers.length / 3 }, (_, rank) => vectorAt(numbers, 3 * rank));
  const answer = {
    status: native.status(),
    points,
    position: points.at(-1),
    length: native.length(),
    cost: native.cost(),
    stance: native.stance(),
    canFire: native.can_fire(),
  };
  answers.set(answer, { world, native });
  return answer;
}

/** A question that was submitted. Collect or cancel each one. */
export class Ticket {
  #world;
  #id;

  /**
   * @param {World} world
   * @param {number} id
   */
  constructor(world, id) {
    this.#world = world;
    this.#id = id;
  }

  /** Gives the answer and spends the ticket, or gives nothing while the question waits. */
  collect() {
    const native = worlds.get(this.#world).collect(this.#id);
    return native && readAnswer(this.#world, native);
  }

  /** Drops the question, answered or not. */
  cancel() {
    worlds.get(this.#world).cancel(this.#id);
  }
}
