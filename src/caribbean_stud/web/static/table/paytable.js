// The paytable as it is printed on the felt.
import { el } from "../lib/dom.js";
import { brief, label } from "../lib/format.js";

const printed = (pay = "") => (/^[\d.]+$/.test(pay) ? brief(pay) : pay.replace(" to ", ":"));

/** @typedef {[wager: Api.Wager, title: string, pays: Pays]} Column */

/** @param {string[]} hands @param {Column[]} columns */
function half(hands, columns) {
  /** @param {Pays} pays */
  const unused = (pays) => (hands.some((hand) => pays[hand]) ? "" : "unused");
  /** @param {string} hand */
  const row = (hand) =>
    el(
      "tr",
      { "data-hand": hand },
      el("th", { scope: "row" }, label(hand)),
      columns.map(([wager, , pays]) => el(`td.${unused(pays)}`, { "data-wager": wager }, printed(pays[hand]))),
    );
  const head = el(
    "tr",
    el("th", "Hand"),
    columns.map(([, title, pays]) => el(`th.${unused(pays)}`, { scope: "col" }, title)),
  );
  return el("table", el("thead", head), el("tbody", hands.map(row)));
}

/** In two halves, which stand side by side on a phone. @param {Rules} rules */
export function paytable(rules) {
  /** @type {Column[]} */
  const columns = [["raise", "Raise", rules.raise_pays]];
  if (rules.jackpot) columns.push(["jackpot", "Jackpot", rules.jackpot.pays]);
  if (rules.bonus_pays) columns.push(["bonus", "5+1", rules.bonus_pays]);
  const hands = Object.keys(rules.raise_pays).reverse();
  const halves = [hands.slice(0, 5), hands.slice(5)].map((part) => half(part, columns));
  return el(".paytable", { role: "group", "aria-label": "Paytable", "data-columns": columns.length }, halves);
}

/** @param {Rules} rules */
export function limits(rules) {
  const cap = rules.max_payout ? ` · A raise wins up to ${brief(rules.max_payout)}` : "";
  return `Ante ${brief(rules.min_ante)}–${brief(rules.max_ante)}${cap}`;
}
