// Boxes that come and go, such as doors and crates.

import * as check from "./check.js";
import { worlds } from "./natives.js";
import { point } from "./points.js";

/** @import { Point } from "./points.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Box
 * @property {Point} base The middle of its bottom.
 * @property {Point} size Its width, height and depth in metres.
 * @property {number} [yaw] The radians by which it is turned, anticlockwise from above.
 */

const boxFields = check.fields({ yaw: check.number }, { base: point, size: point });

/** A box that blocks walking and sight. */
export class Obstacle {
  #world;
  #id;

  /**
   * @param {World} world
   * @param {Box} box
   */
  constructor(world, box) {
    const { base, size, yaw = 0 } = boxFields(box, "box");
    this.#world = world;
    this.#id = worlds.get(world).add_obstacle(base, size, yaw);
  }

  /** Takes it away, which leaves the ground as it would be without it. */
  remove() {
    worlds.get(this.#world).remove_obstacle(this.#id);
  }
}
