// Fields are named by their path in a request, such as "rules.jackpot.pays.flush".
import { brief, inWords, typedAmount } from "../lib/format.js";

/** @typedef {Record<string, string | boolean>} Values */

export const SIDE_BETS = /** @type {const} */ (["jackpot", "bonus_pays"]);

/** Blank, these go to the server to be refused by name. Any other blank is left out, and so has its default. */
const REQUIRED = /^rules\.(name|min_ante|max_ante|raise_pays\..*|jackpot\.(bet|seed|contribution))$/;
const BONUS_LIMITS = ["min_bonus", "max_bonus"];

/** Whether a field is part of the table, rather than of a question about it. @param {string} name */
export const isRule = (name) => /^(rules\.|has_)/.test(name);

/** The fields at or under a refusal's path. @param {string[]} names @param {string[]} path */
export const fieldsAt = (names, path) =>
  names.filter((name) => path.every((key, depth) => name.split(".")[depth] === key));

/** A refusal's message without the path that it starts with. @param {string} message @param {string[]} path */
export const causeIn = (message, path) => inWords(message.split(": ").slice(path.length).join(": "));

/** The shortest way to type a setting: 1,000 for "1000.00", and 6 for "6 to 1". @param {string} value */
const shortest = (value) => (/^\d+\.\d\d$/.test(value) ? brief(value) : value.replace(/ to 1$/, ""));

/** @param {object} settings @param {string} prefix @returns {[string, string | boolean][]} */
const flatten = (settings, prefix) =>
  Object.entries(settings).flatMap(([key, value]) => {
    const name = `${prefix}.${key}`;
    if (typeof value === "object") return flatten(value, name);
    return [[name, typeof value === "string" && name !== "rules.name" ? shortest(value) : value]];
  });

/**
 * A table as the editor's fields. A side bet that is off gets another table's terms, ready for when it is turned on.
 * @param {Rules} rules
 * @param {Rules[]} others
 * @returns {Values}
 */
export function toFields(rules, others) {
  const spares = SIDE_BETS.map((bet) => [bet, rules[bet] || others.findLast((other) => other[bet])?.[bet] || {}]);
  return Object.fromEntries([
    ...flatten({ ...rules, max_payout: rules.max_payout || "", ...Object.fromEntries(spares) }, "rules"),
    ...SIDE_BETS.map((bet) => [`has_${bet}`, Boolean(rules[bet])]),
  ]);
}

/** @typedef {{ [key: string]: string | boolean | Settings }} Settings */

/** The keys of a rules file, as typed. The server reads them. @param {Values} values */
export function toSettings(values) {
  /** @type {Settings} */
  const settings = {};
  for (const name of fieldsAt(Object.keys(values), ["rules"])) {
    const path = name.split(".").slice(1);
    let table = settings;
    for (const key of path.slice(0, -1)) {
      table[key] ??= {};
      table = /** @type {Settings} */ (table[key]);
    }
    const value = values[name];
    const typed = typeof value === "string" && name !== "rules.name" ? typedAmount(value) : value;
    if (typed !== "" || REQUIRED.test(name)) table[path[path.length - 1]] = typed;
  }
  for (const bet of SIDE_BETS) if (!values[`has_${bet}`]) settings[bet] = false;
  if (!settings.bonus_pays) for (const limit of BONUS_LIMITS) delete settings[limit];
  return settings;
}
