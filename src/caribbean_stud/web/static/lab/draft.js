// The table under study: one on offer, or the visitor's edit of it. Every part of the lab asks about this table.
import { brief, fromCents, toCents } from "../lib/format.js";
import { isRule, toFields, toSettings } from "./fields.js";
import { Form } from "./form.js";

/** @import { Values } from "./fields.js" */
/** @import { Shelf } from "./shelf.js" */

const USUAL_ANTE_CENTS = 1000;

export class Draft {
  /** Called when the table changes. */
  onChange = () => {};

  /** @param {Api.Offer[]} offers @param {Shelf} shelf */
  constructor(offers, shelf) {
    this.offers = offers;
    this.shelf = shelf;
    this.hands = Object.keys(offers[0].rules.raise_pays).reverse();
    this.form = new Form("table", { compare_with: offers[0].key });
    if (!this.edited) this.open(this.key || shelf.tables[0]?.key);
  }

  get edited() {
    return this.form.isOn("edited");
  }

  /** The table's key, in the lobby or on the shelf. */
  get key() {
    return this.form.typed("key");
  }

  /** @param {unknown} key */
  #offered(key) {
    return this.offers.find((offer) => offer.key === key)?.rules;
  }

  /** The fields that make up the table. @param {Values} values */
  #table(values) {
    return Object.fromEntries(Object.entries(values).filter(([name]) => isRule(name) || name === "origin"));
  }

  /** Turns to a table on offer or on the shelf; failing that, to the first on offer. @param {string} [key] */
  open(key) {
    const kept = this.shelf.tables.find((table) => table.key === key);
    const offer = this.offers.find((each) => each.key === (kept?.values.origin ?? key)) ?? this.offers[0];
    const others = this.offers.map(({ rules }) => rules);
    this.form.set({
      ...Object.fromEntries(Object.keys(this.#table(this.form.values)).map((name) => [name, ""])),
      ...toFields(offer.rules, others),
      ...this.#table(kept?.values ?? {}),
      origin: offer.key,
      key: (kept ?? offer).key,
      edited: Boolean(kept),
    });
    this.onChange();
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
}
