// Every edited table that this browser has kept. A tab writes only to those that it made, so none overwrites another's.

/** @import { Values } from "./fields.js" */

const PREFIX = "lab.paytable";
const OWNED = "lab.owned";

export class Shelf {
  #shared;
  #tab;
  /** @type {Set<string>} */
  #owned = new Set();

  /** @param {Storage} shared Seen by every tab. @param {Storage} tab This tab's own. */
  constructor(shared, tab) {
    this.#shared = shared;
    this.#tab = tab;
    this.resume();
  }

  /** Leaves word for this tab's next page of which tables are its own. */
  suspend() {
    this.#tab.setItem(OWNED, JSON.stringify([...this.#owned]));
  }

  /** Takes that word away again, since a duplicated tab gets a copy of this tab's storage. */
  resume() {
    for (const key of JSON.parse(this.#tab.getItem(OWNED) ?? "[]")) this.#owned.add(key);
    this.#tab.removeItem(OWNED);
  }

  /** The newest first. @returns {{ key: string, values: Values }[]} */
  get tables() {
    return Array.from({ length: this.#shared.length }, (_, index) => this.#shared.key(index) ?? "")
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => ({ key, values: JSON.parse(this.#shared.getItem(key) ?? "{}") }))
      .filter(({ values }) => values.edited)
      .sort((a, b) => (b.values.saved ?? "").localeCompare(a.values.saved ?? ""));
  }

  /**
   * Saves a table, as a new one unless `key` is this tab's own. Returns the key that it has now.
   * @param {string} key
   * @param {Values} values
   */
  keep(key, values) {
    const own = this.#owned.has(key) ? key : `${PREFIX}.${crypto.getRandomValues(new BigUint64Array(1))}`;
    this.#owned.add(own);
    this.#shared.setItem(own, JSON.stringify({ ...values, edited: true, saved: new Date().toISOString() }));
    return own;
  }

  /** @param {string} key */
  discard(key) {
    this.#shared.removeItem(key);
  }
}
