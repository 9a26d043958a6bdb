// One place at the table: its cards, betting spots and name plate.
import { chipStack } from "../lib/cards.js";
import { el, fill, present } from "../lib/dom.js";
import { brief, briefFigure, fromCents, signed, toCents, trend } from "../lib/format.js";
import { HandSpot } from "./felt/hand.js";
import { SPOTS } from "./wagers.js";

/** @import { Motion } from "./felt/motion.js" */

/** @type {Record<Api.Wager, string>} */
export const WAGERS = {
  ante: "Ante",
  exchange: "Exchange",
  raise: "Raise",
  jackpot: "Jackpot",
  envy: "Envy",
  bonus: "5+1 bonus",
};

/**
 * Equal names are told apart by their seats.
 * @param {{seat: number, name: string}[]} chairs @param {{seat: number, name: string}} chair
 */
export function nameAmong(chairs, { seat, name }) {
  const shared = chairs.some((other) => other.seat !== seat && other.name.toLowerCase() === name.toLowerCase());
  return shared ? `#${seat} ${name}` : name;
}

class Spot {
  cents = 0;

  /** @param {Api.Wager} wager @param {Motion} motion @param {(wager: Api.Wager) => void} [onTouch] */
  constructor(wager, motion, onTouch) {
    this.wager = wager;
    this.motion = motion;
    this.chips = el("span.spot-chips");
    this.amount = el("span.spot-amount");
    const attributes = { "data-wager": wager, ...(onTouch && { type: "button", onclick: () => onTouch(wager) }) };
    const title = el("span.spot-title", WAGERS[wager]);
    this.node = el(onTouch ? "button.spot" : ".spot", attributes, title, this.chips, this.amount);
  }

  /** @param {number} cents @param {Element} from */
  async stake(cents, from) {
    if (cents === this.cents && !this.amount.dataset.trend) return;
    const grew = cents > this.cents;
    this.cents = cents;
    this.node.classList.toggle("staked", cents > 0);
    delete this.amount.dataset.trend;
    fill(this.amount, cents > 0 && ` ${brief(fromCents(cents))}`);
    fill(this.chips, cents > 0 && chipStack(cents));
    if (!grew) return;
    this.motion.sound("chip");
    await this.motion.arrive(present(this.chips.firstElementChild), from);
  }

  /** A lost stake goes to the tray; winnings come from it and stand beside the stake. @param {string} net @param {Element} tray */
  async settle(net, tray) {
    this.amount.dataset.trend = trend(net);
    fill(this.amount, toCents(net) ? ` ${signed(net).replace(/\.00$/, "")}` : " Push");
    this.cents = 0;
    this.node.classList.remove("staked");
    const stake = this.chips.firstElementChild;
    if (stake && (toCents(net) < 0 || SPOTS[this.wager].price)) await this.motion.depart(stake, tray);
    if (toCents(net) > 0) {
      this.motion.sound("chip");
      await this.motion.arrive(this.chips.appendChild(chipStack(toCents(net))), tray);
    }
  }
}

export class Seat {
  /**
   * @param {number} place From 0 to 6 across the screen. The viewer's own is 3.
   * @param {Motion} motion
   * @param {Api.Wager[]} wagers
   * @param {(wager: Api.Wager) => void} [onTouch]
   */
  constructor(place, motion, wagers, onTouch) {
    this.hand = new HandSpot(motion);
    /** @type {Map<string, Spot>} */
    this.spots = new Map(wagers.map((wager) => [wager, new Spot(wager, motion, onTouch)]));
    this.name = el("bdi.seat-name");
    this.status = el("span.seat-status");
    this.notes = el("span.seat-notes");
    this.plate = el(".plate", this.name, this.status, this.notes);
    const spots = el(
      ".spots",
      [...this.spots.values()].map((spot) => spot.node),
    );
    const kind = place === 3 ? "own" : "other";
    this.node = el(`section.seat.${kind}`, { "data-place": place }, this.hand.node, spots, this.plate);
  }

  get hasChips() {
    return [...this.spots.values()].some((spot) => spot.cents > 0);
  }

  /** @param {number} number @param {string} [name] */
  occupy(number, name, isComputer = false) {
    this.node.dataset.seat = String(number);
    this.node.classList.toggle("empty", !name);
    this.node.classList.toggle("computer", isComputer);
    this.node.setAttribute("aria-label", `Seat ${number}: ${name ?? "free"}${isComputer ? ", a computer" : ""}`);
    fill(this.name, name ?? `Seat ${number}`);
  }

  /** @param {Child} status */
  say(status, waiting = false) {
    this.node.classList.toggle("waiting", waiting);
    fill(this.status, status);
  }

  /** @param {string} net */
  showNet(net) {
    this.say(briefFigure(net));
  }

  /** Sets every spot to these stakes. @param {import("./wagers.js").Stakes} stakes */
  stake(stakes) {
    return Promise.all([...this.spots].map(([wager, spot]) => spot.stake(stakes[wager] ?? 0, this.plate)));
  }
}
