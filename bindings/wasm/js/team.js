// What one side knows, and is asked.

import { Ticket, question, readAnswer } from "./asking.js";
import * as check from "./check.js";
import { worlds } from "./natives.js";
import { point, vectorAt } from "./points.js";

/** @import { Question } from "./asking.js" */
/** @import { Point, Vector } from "./points.js" */
/** @import { World } from "./world.js" */

/**
 * What a team's routes avoid. A metre costs 1, and each layer's value there times its weight.
 * @typedef {object} TeamOptions
 * @property {number} [deaths] The weight of each death within 3 m; 2 by default.
 * @property {number} [enemies] The weight of each sighting within 3 m; 0.25 by default.
 * @property {number} [exposure] The weight of open ground, which runs from 0 to 160; 0 by default.
 * @property {number} [narrow] The weight of tight places, which run from 0 to 24; 0 by default.
 * @property {number} [stealth] The weight of being away from walls, which runs from 0 to 1; 0 by default.
 * @property {number} [fire] The weight of each known enemy that can shoot there; 3 by default.
 * @property {number} [fireRange] How many metres those enemies shoot; 20 by default.
 * @property {number} [halfLife] The seconds in which deaths and sightings fade to half; 120 by default, or `Infinity`.
 * @property {number} [contactHalfLife] The seconds in which belief in an enemy's position fades to half; 5 by default.
 */

/**
 * What is known of one enemy.
 * @typedef {object} Contact
 * @property {number | undefined} enemy The game's number for it, if it has been seen.
 * @property {Vector} position Where it was last seen or heard.
 * @property {number} age Seconds since then.
 * @property {number} confidence 1 when it is seen, or a noise's loudness; it then fades.
 */

const teamOptions = check.fields({
  deaths: check.number,
  enemies: check.number,
  exposure: check.number,
  narrow: check.number,
  stealth: check.number,
  fire: check.number,
  fireRange: check.number,
  halfLife: check.number,
  contactHalfLife: check.number,
});

/** One side. Enemies and members go by the game's own whole numbers, and points are at the feet. */
export class Team {
  #world;
  #id;

  /**
   * @param {World} world
   * @param {TeamOptions} options
   */
  constructor(world, options) {
    this.#world = world;
    this.#id = worlds.get(world).add_team(teamOptions(options, "options"));
  }

  /**
   * One of the team died.
   * @param {Point} at
   */
  reportDeath(at) {
    worlds.get(this.#world).report_death(this.#id, point(at, "at"));
  }

  /**
   * An enemy is in view. Report it as often as you like.
   * @param {number} enemy
   * @param {Point} at
   */
  reportSighting(enemy, at) {
    worlds.get(this.#world).report_sighting(this.#id, check.whole(enemy, "enemy"), point(at, "at"));
  }

  /**
   * An enemy made a noise.
   * @param {Point} at
   * @param {number} [loudness] From 0 to 1.
   */
  reportNoise(at, loudness = 1) {
    worlds.get(this.#world).report_noise(this.#id, point(at, "at"), check.number(loudness, "loudness"));
  }

  /**
   * An enemy is dead, and no longer a threat.
   * @param {number} enemy
   */
  reportKill(enemy) {
    worlds.get(this.#world).report_kill(this.#id, check.whole(enemy, "enemy"));
  }

  /**
   * The enemies that it has seen or heard, and not yet forgotten.
   * @returns {Contact[]}
   */
  contacts() {
    const rows = worlds.get(this.#world).contacts(this.#id);
    return Array.from({ length: rows.length / 6 }, (_, rank) => {
      const row = rows.subarray(6 * rank);
      return { enemy: row[0] < 0 ? undefined : row[0], position: vectorAt(row, 1), age: row[4], confidence: row[5] };
    });
  }

  /**
   * Answers now, however long that takes.
   * @param {Question} asked
   */
  ask(asked) {
    return readAnswer(this.#world, worlds.get(this.#world).ask(this.#id, question(asked, "question")));
  }

  /**
   * Queues a question for the world's updates, which take them in turn.
   * @param {Question} asked
   */
  submit(asked) {
    return new Ticket(this.#world, worlds.get(this.#world).submit(this.#id, question(asked, "question")));
  }

  /**
   * Frees the position that a member has reserved.
   * @param {number} member
   */
  release(member) {
    worlds.get(this.#world).release(this.#id, check.whole(member, "member"));
  }

  /**
   * Gives it a layer of the game's own, or restores a saved one.
   * @param {string} name
   * @param {number} weight
   * @param {ArrayLike<number>} values One for each of the world's places; on tiles, row by row.
   */
  setLayer(name, weight, values) {
    const numbers = check.floats(values, "values");
    worlds.get(this.#world).set_layer(this.#id, check.string(name, "name"), check.number(weight, "weight"), numbers);
  }

  /**
   * A layer's value at each place, to draw or to save.
   * @param {string} name
   */
  layer(name) {
    return worlds.get(this.#world).layer(this.#id, check.string(name, "name"));
  }
}
