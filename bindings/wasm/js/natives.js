// Which of the module's objects stands behind each of the package's. Users can reach none of them.

import * as native from "../dist/native.js";

let isLoaded = false;

export function markLoaded() {
  isLoaded = true;
}

/** The module's exports. */
export function loaded() {
  if (!isLoaded) throw new Error("await init() before using enfilade");
  return native;
}

/** @template {{ free(): void }} Native */
class Registry {
  /** @type {WeakMap<object, Native | null>} */
  #natives = new WeakMap();
  #kind;

  /** @param {string} kind */
  constructor(kind) {
    this.#kind = kind;
  }

  /**
   * @param {object} owner
   * @param {Native} native
   */
  set(owner, native) {
    this.#natives.set(owner, native);
  }

  /** @param {object} owner */
  get(owner) {
    const native = this.#natives.get(owner);
    if (native === undefined) throw new TypeError(`expected ${this.#kind}`);
    if (native === null) throw new Error(`${this.#kind} was used after it was freed`);
    return native;
  }

  /** @param {object} owner */
  free(owner) {
    this.#natives.get(owner)?.free();
    this.#natives.set(owner, null);
  }
}

/** @type {Registry<native.Level>} */
export const levels = new Registry("a Level");

/** @type {Registry<native.World>} */
export const worlds = new Registry("a World");

/** @type {WeakMap<object, { world: object, native: native.Answer }>} */
export const answers = new WeakMap();
