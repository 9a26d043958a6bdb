// How far the server has got with a long count.
import { post } from "../lib/api.js";
import { el } from "../lib/dom.js";

const POLL_MS = 250;

export class Progress {
  #bar = el("progress");
  /** @type {Promise<unknown> | null} */
  #watched = null;
  node = el("label.progress", "Counting every deal…", this.#bar);

  /** Stops following, and shows that the share done isn't known. */
  reset() {
    this.#watched = null;
    this.#bar.removeAttribute("value");
  }

  /** Follows a table's count until the answer comes. @param {Api.TableQuestion} table @param {Promise<unknown>} answer */
  async watch({ rules, ante }, answer) {
    this.#watched = answer;
    answer.then(() => this.#watched === answer && this.reset());
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (this.#watched !== answer) return;
      // If something is wrong, the answer itself will say what.
      const reading = await post("/lab/progress", { rules, ante }).catch(() => null);
      if (reading?.done && this.#watched === answer) this.#bar.value = reading.done;
    }
  }
}
