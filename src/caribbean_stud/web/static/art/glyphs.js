// Lettering as stroked centre lines, so that ranks and chip values look the same on every system.
import { line, place } from "./svg.js";

// Each glyph is 36 wide and 52 high.
/** @type {Record<string, string>} */
const GLYPHS = {
  0: "M18 4C8 4 5 13 5 26S8 48 18 48 31 39 31 26 28 4 18 4Z",
  1: "M7 13 19 4.5H21V52",
  2: "M5 17C4 0 31 0 31 15C31 28 6 31 5 47.5H35",
  3: "M3 4.5H30L16 22C36 20 37 48 17 48Q7 48 4 39",
  4: "M26 52V4H23L3 35V37H37",
  5: "M32 4.5H9L7 25C18 16 31 21 31 34C31 51 8 52 4 39",
  6: "M30 10C19-3 5 5 5 29C5 43 10 48 18 48C36 48 36 21 19 21Q7 21 5 33",
  7: "M5 14V4.5H31V6Q16 26 15 52",
  8: "M18 24C3 24 3 4 18 4S33 24 18 24C0 24 0 48 18 48S36 24 18 24Z",
  9: "M6 42C17 55 31 47 31 23C31 9 26 4 18 4C0 4 0 31 17 31Q29 31 31 19",
  T: "M0 0V52M26 4C18 4 16 12 16 26S18 48 26 48 36 40 36 26 34 4 26 4Z",
  J: "M14 4.5H38M27 4V35C27 53 4 52 4 34",
  Q: "M18 4C6 4 2 13 2 26S6 48 18 48 34 39 34 26 30 4 18 4ZM16 33C25 37 25 54 39 52",
  K: "M6 2V50M-2 4H14M-2 48H14M22 4H39M22 48H40M31 5 7 31M17 21 32 48",
  A: "M4 48 17 4H19L32 48M9 35H27M-4 48H13M23 48H40",
  M: "M2 52V4H5L18 38 31 4H34V52",
  "¢": "M30 20C22 8 6 13 6 29S22 50 30 38M19 2V13M19 45V56",
};

/** One glyph, centred on the origin. "T" is the two digits of a ten. @param {string} name */
export const glyph = (name, colour = "currentColor") =>
  place("translate(-18 -26)", line(GLYPHS[name], /[AK]/.test(name) ? 8.2 : 9, colour, `stroke-linejoin="round"`));
