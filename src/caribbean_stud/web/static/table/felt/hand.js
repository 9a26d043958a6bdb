// Five cards on the felt, with their name beneath.
import { card, paint } from "../../lib/cards.js";
import { el, fill } from "../../lib/dom.js";
import { capital, cardName } from "../../lib/format.js";

export class HandSpot {
  /** @type {HTMLElement[]} */
  packet = [];

  /** @param {import("./motion.js").Motion} motion */
  constructor(motion) {
    this.motion = motion;
    this.cards = el(".hand-cards", { role: "img", "aria-label": "No cards" });
    this.name = el(".hand-name");
    this.node = el(".hand", this.cards, this.name);
  }

  clear() {
    this.node.classList.remove("folded");
    fill(this.cards).setAttribute("aria-label", "No cards");
    fill(this.name);
  }

  /** @param {Element} machine */
  deal(machine) {
    this.motion.sound("card");
    this.packet = Array.from({ length: 5 }, () => card());
    fill(this.cards, this.packet).setAttribute("aria-label", "Five cards, face down");
    return Promise.all(this.packet.map((each, index) => this.motion.arrive(each, machine, index * 35)));
  }

  /** Turns up these cards, from the left. Any that are already up stay still. @param {string} cards */
  async turn(cards, name = "", gap = 50) {
    const codes = cards.split(" ");
    const flips = codes.map((code, index) => {
      const node = this.packet[index];
      return node.dataset.card === code || this.motion.flip(node, () => paint(node, code), index * gap);
    });
    await Promise.all(flips);
    this.cards.setAttribute("aria-label", codes.map(cardName).join(", "));
    fill(this.name, capital(name));
  }

  /** @param {string} [code] */
  mark(code) {
    this.cards.querySelector(`[data-card="${code}"]`)?.classList.add("deciding");
  }
}
