// The table under study: one on offer, or the visitor's edit of it. Every part of the lab asks about this table.
import { brief, fromCents, toCents } from "../lib/format.js";
import { Form } from "./form.js";

const SIDE_BETS = ["jackpot", "bonus_pays"];
const USUAL_ANTE_CENTS = 1000;

/** Nested keys as field names: "rules.jackpot.pays.flush". */
const flatten = (settings, prefix) =>
  Object.entries(settings).flatMap(([key, value]) =>
    typeof value === "object" ? flatten(value, `${prefix}.${key}`) : [[`${prefix}.${key}`, value]],
  );

/** The shortest way to type a setting: 1,000 for "1000.00", and 6 for "6 to 1". */
function asTyped(name, value) {
  if (name === "rules.name" || typeof value !== "string") return value;
  return /^\d+\.\d\d$/.test(value) ? brief(value) : value.replace(/ to 1$/, "");
}

export class Draft {
  /** Called when the table changes. */
  onChange = () => {};

  constructor(offers) {
    this.offers = offers;
    this.hands = Object.keys(offers[0].rules.raise_pays).reverse();
    this.form = new Form("paytable", { compare_with: offers[0].key });
    if (!this.edited) this.startFrom(this.#offered(this.form.values.origin) ? this.form.values.origin : offers[0].key);
  }

  get edited() {
    return Boolean(this.form.values.edited);
  }

  #offered(key) {
    return this.offers.find((offer) => offer.key === key)?.rules;
  }

  startFrom(key) {
    const rules = this.#offered(key);
    // A side bet that is off keeps a preset's terms, ready for when it is turned on.
    const spare = (bet) => rules[bet] || this.offers.findLast((offer) => offer.rules[bet]).rules[bet];
    const whole = { ...rules, max_payout: rules.max_payout || "" };
    for (const bet of SIDE_BETS) whole[bet] = spare(bet);
    this.form.set(
      Object.fromEntries([
        ...this.#names().map((name) => [name, ""]),
        ...flatten(whole, "rules").map(([name, value]) => [name, asTyped(name, value)]),
        ...SIDE_BETS.map((bet) => [`has_${bet}`, Boolean(rules[bet])]),
        ...Object.entries({ origin: key, edited: false }),
      ]),
    );
    this.onChange();
  }

  /** Notes an edit to a field of the form. A changed table mustn't pass for the one that it came from. */
  touch(name) {
    if (!/^(rules\.|has_)/.test(name)) return;
    if (!this.edited && name !== "rules.name") this.form.set({ "rules.name": "My table" });
    this.form.set({ edited: true });
    this.onChange();
  }

  /** The keys of a rules file, as typed. The server reads them. */
  get rules() {
    const settings = {};
    for (const name of this.#names()) {
      const [, ...path] = name.split(".");
      let table = settings;
      for (const key of path.slice(0, -1)) table = table[key] ??= {};
      const optional = /max_payout|\.pays\.|bonus_pays/.test(name);
      table[path.at(-1)] = optional ? this.form.filled(name) : this.form.values[name];
    }
    for (const bet of SIDE_BETS) if (!this.form.values[`has_${bet}`]) settings[bet] = false;
    return settings;
  }

  /** The table to compare with, unless that is this one, unchanged. */
  get rival() {
    const { compare_with: key, origin } = this.form.values;
    return this.edited || key !== origin ? this.#offered(key) : undefined;
  }

  /** An ante to suggest to a new visitor. */
  get usualAnte() {
    const { min_ante, max_ante } = this.offers[0].rules;
    return brief(fromCents(Math.min(Math.max(USUAL_ANTE_CENTS, toCents(min_ante)), toCents(max_ante))));
  }

  #names() {
    return Object.keys(this.form.values).filter((name) => name.startsWith("rules."));
  }
}
