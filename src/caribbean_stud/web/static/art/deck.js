// Playing cards as SVG elements with no size of their own. The page must also load art.css.
import { court } from "./courts.js";
import { glyph } from "./glyphs.js";
import { ace, back } from "./ornaments.js";
import { pip, pips } from "./suits.js";
import { doubleEnded, IVORY, place, shared, svg } from "./svg.js";

const STOCK = `<rect x="1" y="1" width="248" height="348" rx="18" fill="${IVORY}" stroke="#b9b4a6" stroke-width="2"/>`;

/** @param {string} classes @param {string} markup */
const card = (classes, markup) => svg(`viewBox="0 0 250 350" class="${classes}"`, STOCK + markup);

/** @param {string} rank @param {string} suit */
function centre(rank, suit) {
  if (rank === "A") return ace(suit);
  return "JQK".includes(rank) ? court(rank, suit) : pips(rank, suit);
}

/** A face-up card, for a code such as "As", "Td" or "2c". @param {string} code */
export function cardFace(code) {
  if (!/^[2-9TJQKA][shdc]$/.test(code)) throw new RangeError(`Not a card: ${code}`);
  const [rank, suit] = code;
  const index = place("translate(35 44) scale(1.08)", glyph(rank)) + pip(suit, 35, 102, 44);
  return card(
    `art-card art-suit-${suit}`,
    shared(`card-${code}`, () => centre(rank, suit) + doubleEnded(index)),
  );
}

export function cardBack() {
  return card("art-card", shared("back", back));
}
