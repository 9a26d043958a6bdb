// Five cards on the felt, with their name beneath.
import { card, paint } from "../../lib/cards.js";
import { el, fill } from "../../lib/dom.js";
import { capital, cardName, label } from "../../lib/format.js";

/** The style sheet shows whichever there is room for. @param {string} full @param {string} short */
export const eitherOf = (full, short) => [el("span.in-full", full), el("span.in-short", short)];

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

  /** Turns up these cards, from the left. Any that are already up stay still. @param {string} cards @param {Api.NamedHand} [named] */
  async turn(cards, named, gap = 50) {
    const codes = cards.split(" ");
    const flips = codes.map((code, index) => {
      const node = this.packet[index];
      return node.dataset.card === code || this.motion.flip(node, () => paint(node, code), index * gap);
    });
    await Promise.all(flips);
    this.cards.setAttribute("aria-label", codes.map(cardName).join(", "));
    fill(this.name, named && eitherOf(capital(named.name), label(named.category)));
  }

  /** Takes a card away, and deals one face down in its place. @param {string} code @param {Element} machine */
  async replace(code, machine) {
    const index = this.packet.findIndex((each) => each.dataset.card === code);
    const [old, fresh] = [this.packet[index], card()];
    fill(this.name);
    await this.motion.animate(old, { translate: ["0 0", "0 -80%"], opacity: [1, 0] }, 300);
    old.replaceWith(fresh);
    this.packet[index] = fresh;
    this.motion.sound("card");
    await this.motion.arrive(fresh, machine);
  }

  /** Makes the cards buttons, or with no `onPick` a picture again. @param {(code: string) => void} [onPick] @param {string} [picked] */
  offer(onPick, picked) {
    this.cards.role = onPick ? "group" : "img";
    for (const node of this.packet) {
      const code = node.dataset.card ?? "";
      node.role = onPick ? "button" : null;
      node.ariaLabel = onPick ? `Give up the ${cardName(code)}` : null;
      node.ariaPressed = onPick ? String(code === picked) : null;
      node.onclick = () => onPick?.(code);
      node.onkeydown = (event) => (["Enter", " "].includes(event.key) && !event.repeat ? node.click() : undefined);
      if (onPick) node.tabIndex = 0;
      else node.removeAttribute("tabindex");
    }
  }

  /** @param {string} [code] */
  mark(code) {
    this.cards.querySelector(`[data-card="${code}"]`)?.classList.add("deciding");
  }
}
