// The table under study: one on offer or in the gallery, or the visitor's edit of it. Every part asks about this table.
import { brief, typedAmount } from "../lib/format.js";
import { isRule, toFields, toSettings } from "./fields.js";
import { Form } from "./form.js";

/** @import { Values } from "./fields.js" */
/** @import { Shelf } from "./shelf.js" */

/** @typedef {{ key: string, title: string, rules: Rules, source?: string, chosen?: string }} Table */

export const USUAL_ANTE = "10";

export class Draft {
  /** Called when the table is edited. */
  onChange = () => {};
  /** Called when another table takes its place. */
  onOpen = () => {};

  /** @param {Api.Offer[]} offers @param {Api.PostedTable[]} gallery @param {Shelf} shelf */
  constructor(offers, gallery, shelf) {
    /** @type {Table[]} */
    this.offers = offers.map((offer) => ({ ...offer, title: offer.key }));
    /** @type {Table[]} */
    this.gallery = gallery.map((table) => ({ ...table, key: `gallery.${table.name}` }));
    this.tables = [...this.offers, ...this.gallery];
    this.shelf = shelf;
    this.hands = Object.keys(offers[0].rules.raise_pays).reverse();
    this.form = new Form("table", { compare_with: offers[0].key });
    if (!this.edited) this.open(this.key || shelf.tables[0]?.key);
  }

  get edited() {
    return this.form.isOn("edited");
  }

  /** The table's key, in the lobby, in the gallery or on the shelf. */
  get key() {
    return this.form.typed("key");
  }

  /** The table that this one is, or started from. */
  get origin() {
    return this.#listed(this.form.values.origin);
  }

  /** @param {unknown} key */
  #listed(key) {
    return this.tables.find((table) => table.key === key);
  }

  /** Some rules as fields, with every other field of the table blank. @param {Rules} rules */
  #fields(rules) {
    const blanks = Object.keys(this.#table(this.form.values)).map((name) => [name, ""]);
    const others = this.offers.map((offer) => offer.rules);
    return { ...Object.fromEntries(blanks), ...toFields(rules, others) };
  }

  /** The fields that make up the table. @param {Values} values */
  #table(values) {
    return Object.fromEntries(Object.entries(values).filter(([name]) => isRule(name) || name === "origin"));
  }

  /** Turns to a table that is listed or on the shelf; failing that, to the first on offer. @param {string} [key] */
  open(key) {
    const kept = this.shelf.tables.find((table) => table.key === key);
    const origin = this.#listed(kept?.values.origin ?? key) ?? this.offers[0];
    this.form.set({
      ...this.#fields(origin.rules),
      ...this.#table(kept?.values ?? {}),
      origin: origin.key,
      key: (kept ?? origin).key,
      edited: Boolean(kept),
    });
    this.onOpen();
  }

  /** Puts the rules from a file on the shelf, and turns to them. @param {Rules} rules */
  adopt(rules) {
    const [{ key: origin, rules: usual }] = this.offers;
    const blanks = Object.keys(this.#fields(usual)).map((name) => [name, ""]);
    this.open(this.shelf.keep("", { ...Object.fromEntries(blanks), ...this.#fields(rules), origin }));
  }

  discard() {
    this.shelf.discard(this.key);
    this.open(this.form.typed("origin"));
  }

  /** Notes an edit to a field. A changed table mustn't pass for the one that it came from. @param {string} name */
  touch(name) {
    if (!isRule(name)) return;
    if (!this.edited && name !== "rules.name") this.form.set({ "rules.name": "My table" });
    this.form.set({ edited: true, key: this.shelf.keep(this.key, this.#table(this.form.values)) });
    this.onChange();
  }

  get rules() {
    return toSettings(this.form.values);
  }

  /** @param {string} feature A side bet's switch, "exchange", or "may_bet_jackpot" for a bet that can be declined. */
  has(feature) {
    const { form } = this;
    if (feature === "exchange") return Boolean(form.filled("rules.exchange_fee"));
    if (feature === "may_bet_jackpot") return form.isOn("has_jackpot") && !form.isOn("rules.jackpot.compulsory");
    return form.isOn(feature);
  }

  /** Whether a question's round has a jackpot bet, by choice or not. @param {Form} asked */
  betsJackpot(asked) {
    return this.has("has_jackpot") && (asked.isOn("jackpot") || !this.has("may_bet_jackpot"));
  }

  /** The table to compare with, unless that is this one, unchanged. */
  get rival() {
    const { compare_with: key, origin } = this.form.values;
    return this.edited || key !== origin ? this.#listed(key)?.rules : undefined;
  }

  /** Brings an ante that was typed for another table within this one's limits. @param {Form} asked */
  fitAnte(asked) {
    /** @param {string} text */
    const amount = (text) => Number(typedAmount(text).replaceAll(",", "") || Number.NaN);
    const [least, most] = ["min", "max"].map((end) => amount(this.form.typed(`rules.${end}_ante`)));
    const ante = amount(asked.typed("ante"));
    if (ante < least || ante > most) asked.set({ ante: brief((ante < least ? least : most).toFixed(2)) });
  }
}
