// Casino chips seen from above, as SVG elements with no size of their own. The page must also load art.css.
import { glyph } from "./glyphs.js";
import { around, circlePath, define, disc, GOLD, INK, IVORY, line, place, shape, shared, svg } from "./svg.js";

// Value in cents: label, body colour, edge spot colour, colour of the stripe in each spot.
/** @type {Map<number, [string, string, string, string]>} */
const CHIPS = new Map([
  [1, ["1¢", "#a8693c", IVORY, "#5c3317"]],
  [5, ["5¢", "#7d8794", IVORY, "#39414d"]],
  [25, ["25¢", "#e56f9d", IVORY, "#962654"]],
  [100, ["1", "#f1eee5", "#2456b0", IVORY]],
  [500, ["5", "#cc2030", IVORY, "#1f3f7c"]],
  [2500, ["25", "#16924a", IVORY, "#0a4f27"]],
  [10000, ["100", "#202127", IVORY, "#cc2030"]],
  [50000, ["500", "#6f35ad", IVORY, GOLD]],
  [100000, ["1K", "#f3b31c", INK, IVORY]],
  [500000, ["5K", "#e0621a", IVORY, INK]],
  [2500000, ["25K", "#2196d0", IVORY, "#1f3f7c"]],
  [10000000, ["100K", "#751730", GOLD, IVORY]],
  [100000000, ["1M", "#15265a", GOLD, INK]],
]);

/** The values that have a chip, in cents, smallest first. */
export const DENOMINATIONS = Object.freeze([...CHIPS.keys()]);

/** @param {string} text */
function label(text) {
  /** @param {string} character */
  const advance = (character) => ({ 1: 30, K: 47, M: 47 })[character] ?? 40;
  let width = 0;
  const letters = [...text].map((character) => {
    width += advance(character);
    return place(`translate(${width - advance(character) / 2 + (character === "1" ? 2 : 0)})`, glyph(character, INK));
  });
  // Long labels are condensed rather than shrunk, to stay legible on a small chip.
  const tall = [0.66, 0.56, 0.46, 0.42][text.length - 1];
  return place(`scale(${Math.min(tall, 50 / width)} ${tall}) translate(${-width / 2})`, letters.join(""));
}

/** @param {string} text @param {string} body @param {string} spot @param {string} stripe */
function draw(text, body, spot, stripe) {
  const light = define(
    "chip-light",
    (id) => `<linearGradient id="${id}" x2=".6" y2="1">
    <stop stop-color="#fff" stop-opacity=".3"/><stop offset=".45" stop-color="#fff" stop-opacity="0"/>
    <stop offset=".55" stop-opacity="0"/><stop offset="1" stop-opacity=".28"/></linearGradient>`,
  );
  const edge =
    shape("M-10.5-47.9A49 49 0 0 1 10.5-47.9L8.5-37Q0-39-8.5-37Z", spot) +
    shape("M-2.4-49H2.4L2-38H-2Z", stripe) +
    place("rotate(30)", shape("M0-46.5 2.6-43 0-39.5-2.6-43Z", spot));
  return (
    disc(0, 0, 49, body) +
    around(6, edge) +
    line(circlePath(35), 1.2, spot, `stroke-dasharray="3.6 2.51"`) +
    disc(0, 0, 49, `url(#${light})`) +
    line(circlePath(48.8), 1.4, "#0007") +
    line(circlePath(47), 0.8, "#fff4") +
    disc(0, 0, 32, "#0005") +
    disc(0, 0, 31, GOLD) +
    disc(0, 0, 29.2, IVORY) +
    label(text)
  );
}

/** @param {number} cents */
export function chip(cents) {
  const design = CHIPS.get(cents);
  if (!design) throw new RangeError(`No chip is worth ${cents} cents`);
  const face = shared(`chip-${cents}`, () => place("translate(50 50)", draw(...design)));
  return svg(`viewBox="0 0 100 100" class="art-chip"`, face);
}
