// Cards and chips as elements.
import { chip, DENOMINATIONS } from "../art/chips.js";
import { cardBack, cardFace } from "../art/deck.js";
import { el, fill } from "./dom.js";
import { cardNames } from "./format.js";

const TALLEST_STACK = 8;

/**
 * Shows a card's face, or its back if there is no code.
 * @param {HTMLElement} node
 * @param {string | null} [code]
 */
export function paint(node, code) {
  node.dataset.card = code ?? "";
  return fill(node, code ? cardFace(code) : cardBack());
}

/** @param {string | null} [code] */
export const card = (code) => paint(el("span.card"), code);

/** A row of cards, from text such as "As Kd". @param {string} cards */
export function cardRow(cards, size = "") {
  const codes = cards.split(" ");
  return el(`span.card-row.${size}`, { role: "img", "aria-label": cardNames(cards) }, codes.map(card));
}

/** @param {number} cents */
export function chipStack(cents) {
  const chips = [];
  let left = cents;
  for (const value of [...DENOMINATIONS].reverse()) {
    for (; left >= value && chips.length < TALLEST_STACK; left -= value) chips.push(chip(value));
  }
  chips.reverse(); // The largest on top, where it is seen.
  for (const [height, each] of chips.entries()) each.style.setProperty("--height", String(height));
  return el("span.stack", chips);
}
