// Amounts and cards as words. The server sends money as decimal strings, such as "-30.00".
import { el } from "./dom.js";

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

export const toCents = (amount) => Number(amount.replace(".", ""));
export const fromCents = (cents) => (cents / 100).toFixed(2);
export const money = (amount) => amount.replace("-", "−").replace(/\B(?=(\d{3})+\.)/g, ",");
export const brief = (amount) => money(amount).replace(/\.00$/, "");
export const signed = (amount) => (toCents(amount) > 0 ? "+" : "") + money(amount);
export const trend = (amount) => ["down", "even", "up"][Math.sign(toCents(amount)) + 1];
export const figure = (amount) => el(`span.figure.${trend(amount)}`, signed(amount));
export const percent = (ratio, decimals = 1) => `${(100 * ratio).toFixed(decimals)}%`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text).replace(/[^.?!]$/, "$&.");
export const label = (key) => capital(key.replaceAll("_", " "));
export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
export const cardNames = (cards) => cards.split(" ").map(cardName).join(", ");
