// The court figures' heads. They face left, with the origin between the eyes.
import { band, beads, disc, dots, GOLD, INK, IVORY, line, mirrored, place, RED, repeat, shape, tint } from "./svg.js";

/**
 * @typedef {[colour: string, strand: string]} Hair
 * @typedef {object} Figure
 * @property {string} skin
 * @property {Hair} hair
 * @property {keyof typeof import("./emblems.js").EMBLEMS} holds
 * @property {(figure: Figure) => string} [whiskers]
 * @property {"forked" | "pointed" | "round"} [chin]
 * @property {boolean} [profile]
 * @property {boolean} [facesRight]
 */

const SHADE = "#6b2c14";
const LIPS = "#a8323a";

/** @param {number} lid */
const eye = (lid) =>
  tint("M-7 1Q-2-8 8-2L7 0Z", SHADE, 0.22) +
  tint("M-6 1Q-1-4.5 7 0Q1 4-6 1Z", IVORY) +
  `<circle cx="-.3" cy="0" r="2.4" stroke="none" fill="${INK}"/>` +
  line("M-6 1Q-1-4.6 7.5 0", lid) +
  line("M-5 1.4Q1 4 6.5.5M-5-2.4Q0-6.4 6-3", 0.5);

/** @param {string} skin @param {boolean} [woman] */
function threeQuarterFace(skin, woman) {
  const jaw = woman
    ? "C-21 9-19 17-14 25Q-9 34-4 34C5 33 18 24 21 11"
    : "C-23 8-20 19-16 27Q-13 37-5 37C7 37 19 28 22 14";
  const lid = woman ? 1.7 : 1.3;
  return (
    shape(`M-19-26Q-23-12-20.5-2${jaw}L23-26Z`, skin) +
    tint("M22-24V10Q17 26 2 33Q15 20 15 8Q19-8 14-24ZM-6-4Q-1 2-1 13L-5 11Z", SHADE, 0.16) +
    tint("M3 12a6.5 4.5 0 1 1 0 .1Z", LIPS, woman ? 0.18 : 0.08) +
    place("translate(7 0)", eye(lid)) +
    place("translate(-13.5 0) scale(-.74 .95)", eye(lid)) +
    line(woman ? "M0-7Q8-12 16-6M-19-7Q-14-11-9-7" : "M0-6Q8-10 16-6M-19-7Q-14-9.5-9-6", woman ? 1.2 : 2) +
    line("M-9-6.5C-5-2-8 6-10.5 12Q-10 15-6 15M-4.5 14.3Q-1 15-1 12", 0.9) +
    (woman
      ? tint("M-12 22Q-8 18.5-6 20Q-3 18.5 2 22Q-2 27-6 26.5Q-10 26-12 22Z", LIPS)
      : tint("M-12 23Q-8 20.5-6 21.5Q-3 20.5 3 23Q-5 29-12 23Z", LIPS, 0.6)) +
    line(woman ? "M-12 22Q-6 23.5 2.5 21.6" : "M-12.5 23Q-6 24.2 3.5 22.6M-8 29.5H-3", 0.8)
  );
}

/** @param {string} skin */
const profileFace = (skin) =>
  shape(
    "M-16-26Q-21-12-20-6L-19-1-26 12Q-26 15-20 16L-21.5 20.5-19.5 23-20.5 25-18.5 28C-21 36-15 38-9 36Q12 32 18 14V-26Z",
    skin,
  ) +
  tint("M16-24V14Q10 30-6 35Q6 22 3 8Q6-8 2-24Z", SHADE, 0.16) +
  place("translate(-9 0) scale(.8 1)", eye(1.3)) +
  line("M-18-6Q-9-10-1-5", 2) +
  tint("M-21 20.5-13 23-20 26Z", LIPS, 0.7) +
  line("M-21 14Q-16 15-17 11M-19.5 23-12 22.6", 0.9);

/** @param {string} skin */
export const neck = (skin) =>
  shape("M-9 26C-7 42-16 42-33 46Q0 88 33 46C18 42 13 38 16 18Z", skin) + tint("M-9 28-10 38Q8 42 16 22Z", SHADE, 0.28);

/** @param {Figure} figure @param {boolean} [woman] */
export const face = ({ skin, profile }, woman) => (profile ? profileFace(skin) : threeQuarterFace(skin, woman));

/** @param {string} d @param {number} count @param {number} step @param {string} colour */
const strands = (d, count, step, colour) => repeat(count, (i) => place(`translate(${i * step})`, line(d, 0.8, colour)));
/** @param {number} x @param {number} y @param {Hair} hair */
const curl = (x, y, [colour, strand]) =>
  disc(x, y, 6, colour) + line(`M${x + 3.5} ${y}a3.5 3.5 0 1 0-3.5 3.5a2 2 0 0 0 0-4`, 0.8, strand);

/** @param {Hair} hair */
export const farHair = (hair) =>
  shape("M-18-24C-31-18-25 2-30 20L-24 31H10V-24Z", hair[0]) +
  line("M-23-14C-27-2-24 8-27 20", 0.8, hair[1]) +
  curl(-25, 27, hair);

/** @param {Hair} hair */
const sideLock = (hair) =>
  shape("M2-24C8-8 2 8 8 28H24V-24Z", hair[0]) + strands("M6-20C11-6 6 8 11 26", 4, 3.4, hair[1]) + curl(11, 29, hair);

/** @param {Hair} hair @param {boolean} [profile] */
export const nearHair = (hair, profile) =>
  (profile ? sideLock(hair) : "") +
  shape("M14-24C22-10 16 8 19 28H37C29 10 37-12 24-26Z", hair[0]) +
  strands("M19-20C25-6 19 8 23 26", 3, 3.6, hair[1]) +
  curl(22, 30, hair) +
  curl(33, 28, hair);

/** @param {Figure} figure */
export const moustache = ({ hair }) => shape("M-6 18Q2 17 9 22Q0 22-6 20Q-11 22-17 21Q-11 17-6 18Z", hair[0]);

/** @param {Figure} figure */
export function beard({ hair: [colour, strand], profile, chin = "round" }) {
  const tip = {
    forked: "Q-19 46-14 58L-5 50 2 58Q20 42",
    pointed: "Q-18 46-7 60Q17 46",
    round: "C-21 58 16 58",
  }[chin];
  const outline = profile
    ? "M8 4Q2 20-10 27L-19 28Q-26 40-21 54C-2 52 16 38 16 14Z"
    : `M19 4Q15 19 5 22Q2 29-5 28.5Q-12 29-14 23Q-19 19-21 11L-21 28${tip} 23 22Z`;
  const whiskers = profile
    ? "M-20 16.5Q-10 16-6 23Q-3 26 1 24Q-8 32-14 22L-22 21Z"
    : "M-6 17Q1 15 5 20Q8 23 13 21Q6 29-1 22L-6 20.5-10 22Q-16 28-21 21Q-17 22-14 19Q-10 15-6 17Z";
  const combed = profile
    ? "M-16 32Q-20 40-18 49M-10 32Q-11 42-14 48M-3 30Q-4 40-9 46M4 25Q4 36-2 43M10 18Q10 30 6 36"
    : "M-17 28Q-17 38-13 45M-11 33Q-13 41-9 49M-5 33Q-7 40-5 47M1 32Q3 41-1 49M7 29Q9 38 4 46M13 26Q15 33 10 41M18 16Q19 26 16 32";
  return shape(outline, colour) + line(combed, 0.8, strand) + shape(whiskers, colour);
}

/** @param {Hair} hair */
export const tresses = ([colour, strand]) =>
  shape(
    "M0-36C-32-36-31-6-31 6C-38 20-29 28-36 40Q-38 52-22 54H30Q48 52 43 36C37 26 43 18 36 4C36-12 32-36 0-36Z",
    colour,
  ) +
  strands("M-28 2C-33 20-25 28-32 42", 4, 4, strand) +
  strands("M22 0C30 20 24 26 29 46", 4, 3.6, strand);

/** @param {Hair} hair */
export const parting = ([colour, strand]) =>
  shape("M-6-22Q-12-12-21-7L-24 4Q-32-28-6-33C24-38 34-14 29 12Q20 12 19-3Q2-8-6-22Z", colour) +
  line("M-3-23Q6-12 22-7L25 7M2-24Q12-15 25-12L28 0M-9-23Q-15-15-24-11", 0.8, strand) +
  line("M20 10V18", 1.4, GOLD) +
  shape("M20 16Q27 26 20 27Q13 26 20 16Z", IVORY);

/** @param {number} x @param {number} y @param {string} colour */
const jewel = (x, y, colour) => shape(`M${x} ${y - 4}l3 4-3 4-3-4Z`, colour);

/** @type {Record<string, [half: string, pearls: number[][]]>} */
const CROWNS = {
  s: [
    "M0-22H24L35-52 23-39 17-55 8-39 0-58",
    [
      [35, -52],
      [17, -55],
    ],
  ],
  h: ["M0-22H24Q26-38 35-47Q24-50 22-39Q14-33 13-42Q21-53 8-49Q8-55 0-60", [[34, -48]]],
  d: [
    "M0-22H24L33-51Q21-29 16-52Q7-30 0-58",
    [
      [33, -51],
      [16, -53],
    ],
  ],
  c: ["M0-22H24L33-52H23L20-41H12L13-53H5L0-59", [[28, -55]]],
};

/** @param {string} suit @param {string} colour */
export function crown(suit, colour) {
  const [half, pearls] = CROWNS[suit];
  const side = shape(half, GOLD) + pearls.map(([x, y]) => disc(x, y, 2.6, IVORY)).join("");
  return (
    shape("M-24-26C-36-60 36-60 24-26Z", colour) +
    mirrored(side + dots("M10-32 23-32", 2.4, 6, RED)) +
    tint("M14-24H24L28-38Z", SHADE, 0.25) +
    place("translate(0 -40) scale(1.4)", jewel(0, 0, "currentColor")) +
    shape("M-25-26Q0-31 25-26V-16Q0-21-25-16Z", GOLD) +
    repeat(5, (i) => (i % 2 ? disc(i * 9 - 18, -23, 2, IVORY) : jewel(i * 9 - 18, i === 2 ? -23.5 : -22, colour)))
  );
}

/** @param {string} suit @param {string} colour */
export function diadem(suit, colour) {
  const count = /** @type {Record<string, number>} */ ({ s: 5, h: 7, d: 3, c: 5 })[suit];
  const point = shape(suit === "s" || suit === "d" ? "M-7-56 0-80 7-56Z" : "M-4-56Q-10-68 0-77Q10-68 4-56Z", GOLD);
  const ray = point + disc(0, -80, 2.4, IVORY) + dots("M0-66v1", 3.4, 9, colour);
  const fan = repeat(count, (i) => {
    const step = i - (count - 1) / 2;
    return place(`translate(0 28) rotate(${(step * 62) / (count + 1)}) translate(0 ${Math.abs(step) * 1.5 - 2})`, ray);
  });
  return fan + band("M-23-22Q0-35 24-22", 6, GOLD) + dots("M-22-22.5Q0-35 24-22", 3.2, 5.8, colour);
}

/** @param {string} suit @param {string} colour */
export function cap(suit, colour) {
  const feather =
    shape("M12-28C12-56 40-62 58-46Q49-47 47-43Q53-41 54-33Q46-39 40-36Q28-38 12-28Z", IVORY) +
    line("M14-30Q28-54 52-48M24-42 24-49M30-46 32-53M38-48 42-53M27-43 35-40M35-46 44-42", 0.7);
  const hat = {
    s: shape("M-22-22-30-48Q0-56 28-46L24-22Z", colour) + line("M-18-48-13-26M-4-50-3-26M11-49 8-26", 2.5, GOLD),
    h: shape("M-22-22C-52-34-22-54 4-50S42-32 24-20Z", colour) + dots("M-28-34Q-4-50 24-36", 3, 6, GOLD),
    d:
      shape("M-22-22C-28-58 24-58 25-22Z", colour) +
      shape("M-38-20Q-26-28-18-42Q4-30 36-36L27-16Z", "currentColor") +
      line("M-36-21Q-26-28-18-40Q4-29 34-34", 2, GOLD),
    c: repeat(5, (i) => place(`rotate(${28 - i * 15})`, shape("M-6-20C-18-58 18-58 6-20Z", i % 2 ? GOLD : colour))),
  }[suit];
  return (
    hat +
    feather +
    shape("M-23-25Q0-30 27-23V-14Q0-21-23-17Z", GOLD) +
    dots("M-19-21.5Q0-25 20-20", 2.6, 5, RED) +
    beads("M19-24v1", 9, GOLD) +
    dots("M19-24v1", 5, 9, "currentColor")
  );
}
