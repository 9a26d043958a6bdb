// What the court figures hold. Each rises from a hand at the origin.
import {
  around,
  BRONZE,
  band,
  beads,
  disc,
  dots,
  GOLD,
  IVORY,
  line,
  mirrored,
  place,
  RED,
  repeat,
  shape,
  TEAL,
  tint,
} from "./svg.js";

const STEEL = "#dbe3ea";

/** @param {number} top @param {string} colour */
const staff = (top, colour) => band(`M0 40V${top}`, 4.5, colour) + dots(`M0 40V${top}`, 2, 7, IVORY);
const leaf = shape("M0 0Q-9-13 0-28Q9-13 0 0Z", TEAL) + line("M0-2V-22", 0.7, GOLD);
const stem =
  band("M0 24Q-3-30 0-72", 2, TEAL) +
  place("translate(-1 -20) rotate(38)", leaf) +
  place("translate(-1 -32) rotate(-40)", leaf);
/** @param {string} markup */
const flower = (markup) => stem + place("translate(0 -80)", markup);
const hilt = band("M0 16V-14", 5, RED) + disc(0, 19, 5, GOLD) + band("M-16-20Q-10-13 0-16Q10-13 16-20", 4, GOLD);

export const EMBLEMS = {
  sword: shape("M-7-16V-112L0-130 7-112V-16Z", STEEL) + tint("M0-128 6.5-112V-16H0Z", "#8798ad") + hilt,
  axe:
    staff(-118, RED) +
    shape("M-3-108Q10-106 17-120Q29-96 17-72Q10-88-3-88L-17-98Z", STEEL) +
    line("M17-112Q23-96 17-80", 0.7) +
    band("M0-110V-86", 6, GOLD) +
    shape("M-4-116 0-130 4-116Z", GOLD),
  sceptre:
    staff(-90, GOLD) +
    band("M0-106V-126M-7-119H7", 3, GOLD) +
    disc(0, -98, 13, "currentColor") +
    band("M-12-98Q0-93 12-98M0-96V-110", 2.5, GOLD) +
    beads("M-6-82H7", 4.5, IVORY) +
    beads("M-5-46H6", 4, GOLD),
  trident:
    staff(-110, GOLD) +
    mirrored(band("M0-80Q17-80 13-108", 3.5, GOLD) + shape("M9-104 14-122 20-103Z", GOLD)) +
    shape("M-6-108 0-130 6-108Z", GOLD) +
    disc(0, -80, 5, RED),
  hibiscus: flower(
    around(5, shape("M0 0C-20-12-9-25 0-20C10-26 18-10 0 0Z", RED) + line("M0-4V-14", 1, GOLD)) +
      band("M0 0Q4-8 12-12", 1.5, IVORY) +
      beads("M11-14 17-10", 2.5, GOLD),
  ),
  frangipani: flower(
    around(5, place("rotate(36) scale(.85)", leaf)) +
      around(5, shape("M0 0C-14-10-6-25 5-20Q12-12 0 0Z", IVORY) + tint("M0 0Q-6-7 0-12Q5-7 0 0Z", GOLD)),
  ),
  lily: flower(
    line("M0 0V-32M0 0-8-28M0 0 8-28") +
      beads("M-8-29 0-33 9-28", 3.4, RED) +
      mirrored(shape("M0 14C0-10 16-26 23-6Q10-10 0 14Z", GOLD)) +
      shape("M0 14Q-14-8 0-24Q14-8 0 14Z", IVORY),
  ),
  rose: flower(
    around(6, shape("M0 0C-22-24 22-24 0 0Z", "currentColor")) +
      around(6, shape("M0 0C-4-21 18-10 0 0Z", IVORY)) +
      disc(0, 0, 4.5, GOLD),
  ),
  halberd:
    staff(-104, BRONZE) +
    shape("M0-132Q10-112 2-104H-2Q-10-112 0-132Z", STEEL) +
    shape("M2-97Q12-96 21-106Q14-88 21-70Q12-82 2-82Q-10-82-18-94Q-8-90 2-97Z", STEEL) +
    band("M0-102V-78", 5, GOLD) +
    shape("M0-74 7-56H-7Z", RED),
  frond:
    repeat(9, (i) =>
      place(`translate(0 ${-22 - i * 9}) scale(${1 - i * 0.03})`, mirrored(place(`rotate(${48 - i * 4})`, leaf))),
    ) + band("M0 26V-104", 1.8, GOLD),
  cutlass: shape("M-5-16Q-2-70-12-124Q20-100 6-16Z", STEEL) + line("M0-22Q5-70-4-106", 1.5, "#8798ad") + hilt,
  oar:
    staff(-70, BRONZE) +
    shape("M-3-58Q-15-84-11-124Q0-130 11-124Q15-84 3-58Z", GOLD) +
    line("M-9-114 0-107 9-114M-9-102 0-95 9-102M-8-90 0-83 8-90", 4, RED),
};
