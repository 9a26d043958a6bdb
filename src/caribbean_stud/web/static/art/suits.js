// The suit symbols and where they go on the number cards.
import { place, shape } from "./svg.js";

// Each is about 100 high, centred on the origin.
/** @type {Record<string, string>} */
const SUIT_PATHS = {
  s: "M0-52C10-31 44-14 44 12C44 37 14 41 4 22Q6 42 18 50H-18Q-6 42-4 22C-14 41-44 37-44 12C-44-14-10-31 0-52Z",
  h: "M0 50C-11 26-46 5-46-22C-46-52-8-56 0-26C8-56 46-52 46-22C46 5 11 26 0 50Z",
  d: "M0-53Q17-24 41 0Q17 24 0 53Q-17 24-41 0Q-17-24 0-53Z",
  c: "M-11-8A22.5 22.5 0 1 1 11-8A22.5 22.5 0 1 1 4 18Q5 42 18 50H-18Q-5 42-4 18A22.5 22.5 0 1 1-11-8Z",
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
export const pip = (suit, x, y, size, turn = 0) =>
  place(`translate(${x} ${y}) scale(${size / 100}) rotate(${turn})`, shape(SUIT_PATHS[suit], "currentColor"));

// The heights of the pips in the two side columns, then of those in the middle column.
/** @type {Record<string, [number[], number[]]>} */
const LAYOUTS = {
  2: [[], [76, 274]],
  3: [[], [76, 175, 274]],
  4: [[76, 274], []],
  5: [[76, 274], [175]],
  6: [[76, 175, 274], []],
  7: [[76, 175, 274], [125]],
  8: [
    [76, 175, 274],
    [125, 225],
  ],
  9: [[62, 137, 213, 288], [175]],
  T: [
    [62, 137, 213, 288],
    [99, 251],
  ],
};

/** @param {string} rank @param {string} suit */
export function pips(rank, suit) {
  const [sides, middle] = LAYOUTS[rank];
  const size = [66, 0, 53, 51, 45][sides.length];
  /** @param {number} x @param {number[]} heights */
  const column = (x, heights) => heights.map((y) => pip(suit, x, y, size, y > 175 ? 180 : 0)).join("");
  return column(88, sides) + column(125, middle) + column(162, sides);
}
