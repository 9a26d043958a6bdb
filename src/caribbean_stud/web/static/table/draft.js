// The bet that is being built, before it is sent. The server alone decides whether it stands.
import { DENOMINATIONS } from "../art/chips.js";
import { brief, fromCents, toCents } from "../lib/format.js";
import { SPOTS, spotsAt } from "./wagers.js";

/** @import { Stakes } from "./wagers.js" */

const OPENING_ANTE = 1000;

export class Draft {
  /** @type {Stakes[]} */
  steps = [];

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    /** The bets that this table takes before the deal. */
    this.wagers = spotsAt(rules).filter((wager) => SPOTS[wager].key);
    this.least = toCents(rules.min_ante);
    this.most = toCents(rules.max_ante);
    /** @param {number} value */
    const fits = (value) => this.least % value === 0 && value <= Math.max(100, this.least / 25);
    const smallest = DENOMINATIONS.findLast(fits) ?? 0;
    this.chips = DENOMINATIONS.filter((value) => value >= smallest && value <= this.most).slice(0, 6);
    this.chip = this.chips.find((value) => value >= Math.max(500, this.least)) ?? this.chips[this.chips.length - 1];
    /** @type {Stakes} */
    this.required = Object.fromEntries(
      this.wagers
        .filter((wager) => SPOTS[wager].compulsory?.(rules))
        .map((wager) => [wager, toCents(SPOTS[wager].price?.(rules) ?? "0")]),
    );
    /** @type {Stakes} */
    this.last = { ...this.required, ante: Math.min(Math.max(OPENING_ANTE, this.least), this.most) };
  }

  get stakes() {
    return this.steps.at(-1) ?? {};
  }

  /** With nothing touched since the last round, dealing repeats its bet. */
  get offer() {
    return this.steps.length ? this.stakes : this.last;
  }

  /**
   * Adds the chosen chip to a spot, or switches a bet of one price on or off. Returns why not, if it can't.
   * The first touch after a round starts that spot afresh, and brings back the rest of the last bet.
   * @param {Api.Wager} wager
   */
  add(wager) {
    if (wager in this.required) return "At this table every ante carries that bet.";
    const stakes = this.steps.length ? this.stakes : { ...this.last, [wager]: 0 };
    const [staked, price] = [stakes[wager] ?? 0, SPOTS[wager].price?.(this.rules)];
    const amount = price ? toCents(price) - staked : staked + this.chip;
    const most = SPOTS[wager].most?.(this.rules) ?? this.rules.max_ante;
    if (!price && amount > toCents(most)) return `The most on this spot is ${brief(most)}.`;
    this.steps.push({ ...stakes, [wager]: amount });
    return null;
  }

  /** @param {number} chip @param {boolean} add */
  pick(chip, add) {
    this.chip = chip;
    return add && this.add("ante");
  }

  undo() {
    this.steps.pop();
  }

  clear() {
    this.steps.push(this.required);
  }

  rebet() {
    this.steps.push(this.last);
  }

  /** `stakes` is the player's bet on the round, if they made one. @param {Stakes | null} stakes */
  dealt(stakes) {
    this.last = stakes ?? this.last;
    this.steps = [];
  }

  /** @returns {Omit<Api.NewBet, "commitment" | "seed">} */
  get request() {
    const { offer } = this;
    const placed = this.wagers.filter((wager) => offer[wager]);
    const bets = placed.map((wager) => [wager, SPOTS[wager].price ? true : fromCents(offer[wager])]);
    return Object.fromEntries(bets);
  }
}
