// The aces and the card back.
import { pip } from "./suits.js";
import {
  around,
  BRONZE,
  circlePath,
  disc,
  dots,
  doubleEnded,
  GOLD,
  line,
  mirrored,
  pattern,
  place,
  repeat,
  shape,
} from "./svg.js";

const DEEP = "#11224a";

/** @param {number} length @param {number} width */
const needle = (length, width) =>
  shape(`M0 0V${-length}L${width} ${-width}Z`, BRONZE) + shape(`M0 0V${-length}L${-width} ${-width}Z`, "#f7dc8f");

const compassRose =
  place("rotate(22.5)", around(8, needle(38, 5))) +
  place("rotate(45)", around(4, needle(50, 8))) +
  around(4, needle(72, 10)) +
  disc(0, 0, 7, DEEP) +
  disc(0, 0, 4, GOLD);

/** A palm frond that curves up and to the right from the origin. @param {string} colour */
const frond = (colour) =>
  line("M0 0A90 90 0 0 0 78-45", 1.4, colour) +
  repeat(12, (i) => {
    const leaves = shape("M0 0Q4-13 16-20Q9-8 0 0Q10 15 27 16Q15 7 0 0Z", colour);
    const size = 0.5 + 0.6 * Math.sin((i + 1) / 4.2);
    return place(`rotate(${-5 - i * 5} 0 -90) scale(${size.toFixed(2)})`, leaves);
  });

/** @param {string} suit */
export function ace(suit) {
  if (suit !== "s") {
    const rings =
      line(circlePath(72), 1.5, BRONZE) +
      dots(circlePath(66), 2.4, 6.48, BRONZE) +
      around(4, shape("M0-84 5-72 0-66-5-72Z", BRONZE));
    return place("translate(125 175)", rings + pip(suit, 0, suit === "h" ? 5 : suit === "c" ? -3 : 0, 98));
  }
  const inlay =
    mirrored(line("M0-66C17-41 62-17 62 19C62 50 24 57 12 31M0 42V72H14", 1.6, GOLD)) +
    place("translate(0 2) scale(.52)", compassRose) +
    place("translate(0 2)", dots(circlePath(27), 1.6, 4.24, GOLD));
  const crest = place("translate(0 -104) scale(.22)", around(4, needle(72, 14)));
  const palms = mirrored(place("translate(0 106) rotate(8) scale(.6)", frond(BRONZE)));
  return place("translate(125 168)", pip("s", 0, 0, 158) + inlay + crest + palms);
}

export function back() {
  const ripple = disc(0, 0, 12, DEEP) + repeat(3, (i) => line(circlePath(11.5 - i * 3.5), 0.9, "#3c5c9e"));
  const centres = ["0 0", "24 0", "12 6", "0 12", "24 12", "12 18"];
  const waves = pattern("waves", 24, 12, centres.map((at) => place(`translate(${at})`, ripple)).join(""));
  /** @param {number} inset @param {number} radius @param {string} paint */
  const panel = (inset, radius, paint) =>
    `<rect x="${inset}" y="${inset}" width="${250 - 2 * inset}" height="${350 - 2 * inset}" rx="${radius}" ${paint}/>`;
  const corner =
    shape("M-99 26H-69A30 30 0 0 1-99 56Z", DEEP) +
    line("M-69 26A30 30 0 0 1-99 56", 2, GOLD) +
    repeat(4, (i) => place(`translate(-98 27) rotate(${101 + i * 22.5})`, shape("M0 0Q-6-20 0-26Q6-20 0 0Z", GOLD)));
  const end = place(
    "translate(125)",
    mirrored(corner + place("translate(0 90) scale(.72)", frond(GOLD))) +
      place("translate(0 60) scale(.3)", around(4, needle(72, 14))),
  );
  const dial =
    disc(0, 0, 68, DEEP) +
    line(circlePath(67), 3, GOLD) +
    dots(circlePath(60), 2.6, 5.89, GOLD) +
    disc(0, 0, 54, "#6e1528") +
    line(circlePath(54), 1.4, GOLD) +
    line(circlePath(33), 0.8, GOLD) +
    compassRose;
  return (
    panel(11, 10, `fill="${DEEP}"`) +
    doubleEnded(shape("M26 26H224V175.5H26Z", waves)) +
    panel(18, 6, `fill="none" stroke="${GOLD}" stroke-width="3"`) +
    panel(26, 0, `fill="none" stroke="${GOLD}" stroke-width="1.4"`) +
    doubleEnded(end) +
    place("translate(125 175)", dial)
  );
}
