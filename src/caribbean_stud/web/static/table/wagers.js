// The wagers that have a spot on the felt. Any other line of a settlement is shown only on the slip.
import { toCents } from "../lib/format.js";

/** @typedef {Record<string, number>} Stakes In cents, by wager. */
/**
 * @typedef {object} SpotKind
 * @property {string} [key] For a bet that is made before the deal: the key that adds to it.
 * @property {(rules: Rules) => unknown} [offered] Unless every table offers it.
 * @property {(rules: Rules) => unknown} [compulsory]
 * @property {(rules: Rules) => string | undefined} [most] If it isn't the ante's limit.
 * @property {(rules: Rules) => string | undefined} [price] For a bet that is bought at one price, and never returned.
 */

/** @type {Record<string, SpotKind>} */
export const SPOTS = {
  ante: { key: "A" },
  raise: {},
  jackpot: {
    key: "J",
    offered: (rules) => rules.jackpot,
    compulsory: ({ jackpot }) => (jackpot ? jackpot.compulsory : false),
    price: (rules) => (rules.jackpot ? rules.jackpot.bet : undefined),
  },
  bonus: { key: "B", offered: (rules) => rules.bonus_pays, most: (rules) => rules.max_bonus },
};

/** The wagers that have a spot at this table. @param {Rules} rules */
export const spotsAt = (rules) =>
  /** @type {Api.Wager[]} */ (Object.keys(SPOTS)).filter((wager) => SPOTS[wager].offered?.(rules) ?? true);

/** @param {Api.Bet | null | undefined} bet @returns {Stakes} */
export const stakesOf = (bet) =>
  Object.fromEntries(Object.entries(bet ?? {}).map(([wager, amount]) => [wager, toCents(amount)]));
