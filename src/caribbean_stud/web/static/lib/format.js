// Amounts and cards as words. The server sends money as decimal strings, such as "-30.00".
import { el } from "./dom.js";

/** @type {Record<string, string>} */
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/** @param {string} amount */
export const toCents = (amount) => Number(amount.replace(".", ""));
/** @param {number} cents */
export const fromCents = (cents) => (cents / 100).toFixed(2);
/** @param {string} amount */
export const money = (amount) => amount.replace("-", "−").replace(/\B(?=(\d{3})+\.)/g, ",");
/** @param {string} amount */
export const brief = (amount) => money(amount).replace(/\.00$/, "");
/** @param {string} amount */
export const signed = (amount) => (toCents(amount) > 0 ? "+" : "") + money(amount);
/** @param {string} amount */
export const trend = (amount) => ["down", "even", "up"][Math.sign(toCents(amount)) + 1];
/** @param {string} amount */
export const figure = (amount) => el(`span.figure.${trend(amount)}`, signed(amount));
/** Without cents, if it has none. @param {string} amount */
export const briefFigure = (amount) => el(`span.figure.${trend(amount)}`, signed(amount).replace(/\.00$/, ""));
/** @param {number} ratio */
export const percent = (ratio, decimals = 1) => `${(100 * ratio).toFixed(decimals)}%`;
/** @param {string} time */
export const dateAndTime = (time) => new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {string} text */
export const sentence = (text) => capital(text).replace(/[^.?!]$/, "$&.");
/** @param {string} key */
export const label = (key) => capital(key.replaceAll("_", " "));
/**
 * A refusal's cause, with keys such as two_pair as words. What the user typed is quoted, and stays as it is.
 * @param {string} cause
 */
export const inWords = (cause) =>
  sentence(cause.replace(/(?<!\w)(['"]).*?\1|_/g, (found) => (found === "_" ? " " : found)));
/** @param {string} code */
export const cardName = (code) => `${RANKS[code[0]] ?? code[0]} of ${SUITS[code[1]]}`;
/** @param {string} cards */
export const cardNames = (cards) => cards.split(" ").map(cardName).join(", ");

/** A move as it goes in a sentence: "fold", or for "exchange 3s", "exchange the 3 of spades". @param {string} move */
export const moveName = (move) => move.replace(/ (..)$/, (_, code) => ` the ${cardName(code)}`);

/**
 * A typed amount, as the server reads it. Many phones offer only a comma for the decimal point, so a last comma before
 * one or two digits is that point: "10,50" and "1.000,5" are 10.50 and 1000.5, while "1,000" stays a thousand.
 * @param {string} text
 */
export function typedAmount(text) {
  const [, whole, cents] = text.trim().match(/^(\d*|\d{1,3}(?:[.,]\d{3})+),(\d{0,2})$/) ?? [];
  return whole === undefined ? text.trim() : `${whole.replace(/\D/g, "") || 0}${cents && "."}${cents}`;
}
