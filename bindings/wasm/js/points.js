// Points in metres, with y up.

import { isList, refuse } from "./check.js";

/** @typedef {{ x: number, y: number, z: number }} Vector A point as the package gives it. */

/** @typedef {Readonly<Vector> | ArrayLike<number>} Point `[x, y, z]`, or anything with `x`, `y` and `z`. */

/**
 * @param {any} value
 * @param {string} name
 * @returns {Vector}
 */
export function point(value, name) {
  const [x, y, z] = isList(value) && value.length === 3 ? [value[0], value[1], value[2]] : readFields(value ?? {});
  if (typeof x === "number" && typeof y === "number" && typeof z === "number") return { x, y, z };
  return refuse(name, "a point: [x, y, z] or { x, y, z }");
}

/** @param {Record<string, unknown>} value */
const readFields = ({ x, y, z }) => [x, y, z];

/**
 * @param {ArrayLike<number>} numbers
 * @param {number} start
 * @returns {Vector}
 */
export const vectorAt = (numbers, start) => ({ x: numbers[start], y: numbers[start + 1], z: numbers[start + 2] });
