// One of a world's crowd.

import * as check from "./check.js";
import { worlds } from "./natives.js";
import { point, vectorAt } from "./points.js";

/** @import { Point } from "./points.js" */
/** @import { World } from "./world.js" */

/**
 * An agent's body and gait.
 * @typedef {object} AgentOptions
 * @property {number} [radius] Metres that it keeps from other bodies; by default the navmesh's, or 0.4 on a grid.
 * @property {number} [height] Metres. Bodies that do not overlap in height ignore each other.
 * @property {number} [speed] Its top speed in metres a second; 3.5 by default.
 * @property {number} [acceleration] Metres a second squared; 8 by default.
 * @property {number} [turnRate] Radians a second at which its facing follows its velocity; 2π by default.
 * @property {number} [stoppingDistance] Metres from the destination at which it has arrived; 0 by default.
 * @property {boolean} [autoBraking] Whether it slows so as to stop on arrival, as it does by default.
 * @property {number} [priority] From 0 to 255, and 50 by default. The lower makes way.
 */

/** @typedef {"idle" | "waiting" | "moving" | "arrived" | "unreachable" | "blocked" | "on_link" | "paused" | "off_mesh"} AgentStatus */

const agentOptions = check.fields({
  radius: check.number,
  height: check.number,
  speed: check.number,
  acceleration: check.number,
  turnRate: check.number,
  stoppingDistance: check.number,
  autoBraking: check.boolean,
  priority: check.wholeUpTo(255),
});

const route = check.list(point);

/** A body that keeps clear of the others as its world is updated. */
export class Agent {
  #world;
  #id;
  #options;

  /**
   * @param {World} world
   * @param {Point} position
   * @param {AgentOptions} options
   */
  constructor(world, position, options) {
    this.#world = world;
    this.#options = agentOptions(options, "options");
    this.#id = worlds.get(world).add_agent(point(position, "position"), this.#options);
  }

  /** Its number in {@link World.readCrowd}. */
  get id() {
    return this.#id;
  }

  /** Where its feet are. */
  get position() {
    return vectorAt(worlds.get(this.#world).motion(this.#id), 0);
  }

  /** Metres a second. */
  get velocity() {
    return vectorAt(worlds.get(this.#world).motion(this.#id), 3);
  }

  /** The level unit vector that it faces. */
  get facing() {
    return vectorAt(worlds.get(this.#world).motion(this.#id), 6);
  }

  /** What it is doing, or why it has stopped. */
  get status() {
    return /** @type {AgentStatus} */ (worlds.get(this.#world).status(this.#id));
  }

  /**
   * Sends it by the shortest way, whatever the danger.
   * @param {Point} destination
   */
  send(destination) {
    this.follow([point(destination, "destination")]);
  }

  /**
   * Sends it along a route, such as an answer's `points`. The first of several is the start, and is skipped.
   * @param {readonly Point[]} points
   */
  follow(points) {
    const numbers = route(points, "points").flatMap(({ x, y, z }) => [x, y, z]);
    worlds.get(this.#world).follow(this.#id, new Float32Array(numbers));
  }

  /** Takes away its destination. */
  stop() {
    this.follow([]);
  }

  /**
   * Stands it on the ground nearest to `position`. It keeps its destination.
   * @param {Point} position
   */
  warp(position) {
    worlds.get(this.#world).warp(this.#id, point(position, "position"));
  }

  /** Freezes it. Others go round it, so a player is a paused agent that is warped. */
  pause() {
    worlds.get(this.#world).set_paused(this.#id, true);
  }

  /** Lets it go on. */
  resume() {
    worlds.get(this.#world).set_paused(this.#id, false);
  }

  /**
   * Changes these settings, and keeps the others.
   * @param {AgentOptions} options
   */
  configure(options) {
    const merged = { ...this.#options, ...agentOptions(options, "options") };
    worlds.get(this.#world).configure(this.#id, merged);
    this.#options = merged;
  }

  /** Takes it out of the world. */
  remove() {
    worlds.get(this.#world).remove_agent(this.#id);
  }
}
