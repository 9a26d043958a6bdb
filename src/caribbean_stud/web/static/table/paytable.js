// The paytable as it is printed on the felt.
import { el } from "../lib/dom.js";
import { brief, label } from "../lib/format.js";

/** A share of the meter, and its bounds, as in "10% up to 5,000". The bounds go among the table's terms. */
const BOUNDED = /(?<=%).+/;
const printed = (pay = "") => (/^[\d.]+$/.test(pay) ? brief(pay) : pay.replace(BOUNDED, "*").replace(" to ", ":"));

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

/** What a placard says beside the paytable, the most needed first. @param {Rules} rules */
export function terms(rules) {
  const { pays = {}, envy = {}, compulsory = false } = rules.jackpot || {};
  /** @param {string} [least] @param {string} [most] */
  const range = (least = rules.min_ante, most = rules.max_ante) => `${brief(least)}–${brief(most)}`;
  return [
    `Ante ${range()}`,
    rules.max_payout && `A raise wins up to ${brief(rules.max_payout)}`,
    rules.max_round_payout && `All raises win up to ${brief(rules.max_round_payout)}`,
    (rules.min_bonus || rules.max_bonus) && `5+1 bonus ${range(rules.min_bonus, rules.max_bonus)}`,
    compulsory && "Every ante carries the jackpot bet",
    ...Object.entries(pays).map(([hand, pay]) => BOUNDED.test(pay) && `* ${label(hand)}: ${pay}`),
    ...Object.entries(envy).map(([hand, pay]) => `${label(hand)} envy: ${printed(pay)}`),
  ].filter((term) => typeof term === "string");
}

/** @param {Rules} rules */
export const limits = (rules) => terms(rules).join(" · ");
