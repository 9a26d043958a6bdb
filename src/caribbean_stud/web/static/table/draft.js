// The bet that is being built, before it is sent. The server alone decides whether it stands.
import { DENOMINATIONS } from "../art/chips.js";
import { brief, fromCents, toCents } from "../lib/format.js";

const NOTHING = { ante: 0, jackpot: 0, bonus: 0 };
const OPENING_ANTE = 1000;

export class Draft {
  steps = [];

  constructor(rules) {
    this.rules = rules;
    [this.least, this.most] = [toCents(rules.min_ante), toCents(rules.max_ante)];
    const fits = (value) => this.least % value === 0 && value <= Math.max(100, this.least / 25);
    const smallest = DENOMINATIONS.findLast(fits);
    this.chips = DENOMINATIONS.filter((value) => value >= smallest && value <= this.most).slice(0, 6);
    this.chip = this.chips.find((value) => value >= Math.max(500, this.least)) ?? this.chips.at(-1);
    this.last = { ...NOTHING, ante: Math.min(Math.max(OPENING_ANTE, this.least), this.most) };
  }

  get stakes() {
    return this.steps.at(-1) ?? NOTHING;
  }

  /** With nothing touched since the last round, dealing repeats its bet. */
  get offer() {
    return this.steps.length ? this.stakes : this.last;
  }

  /**
   * Adds the chosen chip to a spot, or switches the jackpot light. Returns why not, if it can't.
   * The first touch after a round starts that spot afresh, and brings back the rest of the last bet.
   */
  add(wager) {
    const stakes = this.steps.length ? this.stakes : { ...this.last, [wager]: 0 };
    const amount = wager === "jackpot" ? toCents(this.rules.jackpot.bet) - stakes.jackpot : stakes[wager] + this.chip;
    if (wager !== "jackpot" && amount > this.most) return `The most on this spot is ${brief(this.rules.max_ante)}.`;
    this.steps.push({ ...stakes, [wager]: amount });
    return null;
  }

  pick(chip, add) {
    this.chip = chip;
    return add && this.add("ante");
  }

  undo() {
    this.steps.pop();
  }

  clear() {
    this.steps.push(NOTHING);
  }

  rebet() {
    this.steps.push(this.last);
  }

  /** `stakes` is the player's bet on the round, if they made one. */
  dealt(stakes) {
    this.last = stakes ?? this.last;
    this.steps = [];
  }

  get request() {
    const { ante, jackpot, bonus } = this.offer;
    return { ante: fromCents(ante), jackpot: jackpot > 0, bonus: bonus ? fromCents(bonus) : null };
  }
}
