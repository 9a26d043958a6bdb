// The twelve court cards: a half figure in a frame, repeated upside down. The suit's colour is currentColor.
import { EMBLEMS } from "./emblems.js";
import { beard, cap, crown, diadem, face, farHair, moustache, nearHair, neck, parting, tresses } from "./heads.js";
import { pip } from "./suits.js";
import {
  BRONZE,
  band,
  beads,
  circlePath,
  define,
  disc,
  dots,
  doubleEnded,
  GOLD,
  INK,
  IVORY,
  line,
  mirrored,
  NAVY,
  pattern,
  place,
  RED,
  repeat,
  shape,
  shared,
  TEAL,
} from "./svg.js";

/** @import { Figure, Hair } from "./heads.js" */

const [FAIR, TAN, BROWN] = ["#f7dcc0", "#e8bb90", "#c68d60"];
/** @type {Hair} */
const SILVER = ["#eceae6", "#777a8a"];
/** @type {Hair} */
const BLACK = ["#2c2433", "#8d819b"];
/** @type {Hair} */
const AUBURN = ["#94461f", "#e0a055"];
/** @type {Hair} */
const BLOND = ["#dfae55", "#80501a"];

/** @type {Record<string, Figure>} */
const FIGURES = {
  Ks: { skin: TAN, hair: SILVER, whiskers: beard, chin: "forked", holds: "sword", facesRight: true },
  Kh: { skin: FAIR, hair: AUBURN, whiskers: beard, chin: "round", holds: "trident" },
  Kd: { skin: FAIR, hair: BLOND, whiskers: beard, holds: "axe", profile: true },
  Kc: { skin: BROWN, hair: SILVER, whiskers: beard, chin: "pointed", holds: "sceptre" },
  Qs: { skin: FAIR, hair: BLACK, holds: "lily", facesRight: true },
  Qh: { skin: BROWN, hair: BLACK, holds: "hibiscus" },
  Qd: { skin: TAN, hair: AUBURN, holds: "rose", facesRight: true },
  Qc: { skin: FAIR, hair: BLOND, holds: "frangipani" },
  Js: { skin: TAN, hair: AUBURN, holds: "halberd", profile: true, facesRight: true },
  Jh: { skin: FAIR, hair: BLOND, holds: "frond", profile: true },
  Jd: { skin: BROWN, hair: BLACK, holds: "cutlass" },
  Jc: { skin: TAN, hair: BLACK, whiskers: moustache, holds: "oar", facesRight: true },
};

/** @type {Record<string, string>} */
const TRIM = { s: NAVY, h: NAVY, d: TEAL, c: RED };
/** @type {Record<string, string>} */
const LINING = { s: RED, h: TEAL, d: NAVY, c: TEAL };
/** @type {Record<string, string>} */
const BROCADES = {
  s: line("M0 7 7 0 14 7 7 14Z", 0.8, GOLD) + disc(7, 7, 1.5, GOLD),
  h: line("M0 0a7 7 0 0 0 14 0M-7 7a7 7 0 0 0 14 0a7 7 0 0 0 14 0", 1, GOLD),
  d: shape("M7 1Q8 6 13 7Q8 8 7 13Q6 8 1 7Q6 6 7 1Z", GOLD) + dots("M0 0H14V14H0V0", 2.4, 14, IVORY),
  c: dots("M7 4.5 9.5 7 7 9.5 4.5 7", 3, 3.5, GOLD) + line("M0 0H14V14H0Z", 0.8, GOLD),
};

// The frame is notched at two corners to leave room for the large indices.
const FRAME = "M68 13H229Q237 13 237 21V220H190Q182 220 182 228V337H21Q13 337 13 329V130H60Q68 130 68 122Z";
const HALF = "M68 13H237V191L13 159V130H60Q68 130 68 122Z";
const SEAM = "M13 159 237 191";
const SHOULDERS = "M-17 116C-40 122-72 122-90 142Q-102 158-104 200H104Q102 158 90 142C72 122 40 122 17 116L0 136Z";

/** @param {string} d @param {number} width @param {string} colour */
const braid = (d, width, colour) => band(d, width, GOLD) + line(d, width - 4, colour) + dots(d, 2.4, 5.5, IVORY);

// Each rank's clothes, centred on x = 0, given the suit's two supporting colours.
/** @type {Record<string, (trim: string, lining: string) => string>} */
const CLOTHES = {
  K: (trim, lining) =>
    shape("M-26 118H26L20 200H-20Z", lining) +
    repeat(5, (i) => line(`M-22 ${134 + i * 9}l22 9 22-9`, 2.5, GOLD)) +
    mirrored(
      braid("M72 131Q60 160 70 200", 11, trim) +
        shape("M18 112Q38 114 54 124Q36 150 36 200H16Q26 150 18 112Z", IVORY) +
        ["32 122", "42 127", "30 139", "30 156", "26 172"].map((at) => shape(`M${at}q3 7 0 7t0-7`, INK)).join(""),
    ) +
    beads("M-50 126Q0 178 50 126", 4.5, GOLD),
  Q: (trim, lining) =>
    shape("M-34 126Q0 160 34 126L22 200H-22Z", lining) +
    mirrored(
      line("M0 150 26 160 0 170 22 182M0 160 28 150M0 180 24 170", 1.2, GOLD) +
        shape("M56 124Q76 126 88 140Q70 146 62 166Q52 146 56 124Z", trim) +
        beads("M88 141Q70 146 62 168", 3.4, IVORY) +
        braid("M43 124Q36 160 26 200", 11, trim),
    ) +
    band("M-33 124Q0 166 33 124", 5, GOLD) +
    dots("M-33 124Q0 166 33 124", 2.4, 5, RED) +
    beads("M-12 119Q2 134 18 117", 3, IVORY) +
    shape("M2 127l4 5-4 6-4-6Z", "currentColor"),
  J: (trim, lining) =>
    shape("M-30 119H30L24 200H-24Z", trim) +
    mirrored(
      repeat(4, (i) => band(`M${56 + i * 8} ${128 + i * 3}q${8 + i} 14 ${6 - i} 48`, 6, i % 2 ? lining : GOLD)) +
        braid("M32 123Q24 160 28 200", 10, lining) +
        repeat(5, (i) => line(`M0 ${140 + i * 8}l17-4`, 2, GOLD)),
    ) +
    beads("M0 136V190", 4, GOLD) +
    mirrored(shape("M0 126Q12 124 17 114L36 120Q28 136 14 140Z", IVORY) + dots("M31 121Q25 132 15 136", 1.6, 3.5, INK)),
};

/** @param {string} rank @param {string} suit @param {Figure} figure */
function head(rank, suit, figure) {
  const { hair, profile } = figure;
  if (rank === "Q") return face(figure, true) + parting(hair) + diadem(suit, LINING[suit]);
  const hairAndHat = nearHair(hair, profile) + (rank === "K" ? crown(suit, LINING[suit]) : cap(suit, LINING[suit]));
  return face(figure) + (figure.whiskers?.(figure) ?? "") + hairAndHat;
}

/** @param {string} skin @param {string} cuff */
const hand = (skin, cuff) =>
  shape("M-10-5Q-28 2-40 24L-14 32Q-12 18-4 10Z", cuff) +
  line("M-14 3Q-26 12-31 26M-10 9Q-18 18-21 28", 1.6, GOLD) +
  band("M-14-3-6 13", 4, IVORY) +
  shape("M-11-4Q-8-12 1-11Q6-10 4-7Q11-7 10-2Q11 8 6 11Q-2 13-6 9Z", skin) +
  line("M4-7-3-6M9-2H1M9 2.5H1M8 7H1", 0.7);

/** @param {string} rank @param {string} suit */
function halfFigure(rank, suit) {
  const figure = FIGURES[rank + suit];
  /** @param {string} markup */
  const posed = (markup) => place(`translate(128 78) scale(${figure.facesRight ? -1 : 1} 1)`, markup);
  const behind = rank === "Q" ? tresses(figure.hair) : figure.profile ? "" : farHair(figure.hair);
  const robe = shape(SHOULDERS, "currentColor") + shape(SHOULDERS, pattern(`brocade-${suit}`, 14, 14, BROCADES[suit]));
  /** @param {string} markup */
  const body = (markup) => place("translate(128)", markup);
  const clothes = body(CLOTHES[rank](TRIM[suit], LINING[suit]));
  const emblem = place("translate(207 152)", EMBLEMS[figure.holds] + hand(figure.skin, TRIM[suit]));
  return posed(behind) + body(robe) + posed(neck(figure.skin)) + clothes + posed(head(rank, suit, figure)) + emblem;
}

/** @param {string} rank @param {string} suit */
export function court(rank, suit) {
  const clip = define("half", (id) => `<clipPath id="${id}"><path d="${HALF}"/></clipPath>`);
  const pen = `stroke="${INK}" stroke-width="1.1" stroke-linejoin="round" stroke-linecap="round"`;
  const half = shared(`half-${rank}${suit}`, () => `<g clip-path="url(#${clip})" ${pen}>${halfFigure(rank, suit)}</g>`);
  const medallion = disc(0, 0, 18, INK) + disc(0, 0, 17, GOLD) + disc(0, 0, 13, IVORY) + line(circlePath(13), 0.8);
  return (
    shape(FRAME, "#f8eed6") +
    doubleEnded(half) +
    braid(SEAM, 10, TRIM[suit]) +
    place("translate(125 175)", medallion + pip(suit, 0, 0, 18)) +
    line(FRAME, 2.4, BRONZE)
  );
}
