import { cardRow } from "../lib/cards.js";
import { openDialog } from "../lib/dialog.js";
import { el } from "../lib/dom.js";
import { MOVES } from "../table/buttons.js";
import { limits, paytable } from "../table/paytable.js";
import { SPOTS } from "../table/wagers.js";

const RANKINGS = {
  "Royal flush": "As Ks Qs Js Ts",
  "Straight flush": "9h 8h 7h 6h 5h",
  "Four of a kind": "Qc Qd Qh Qs 4d",
  "Full house": "Jc Jd Jh 8s 8d",
  Flush: "Kd Td 7d 5d 2d",
  Straight: "8c 7d 6s 5h 4c",
  "Three of a kind": "7c 7d 7h Ks 3d",
  "Two pair": "Tc Th 3d 3s Ac",
  Pair: "9d 9s Kh 6c 2h",
  "High card": "Ah Kc Jd 8s 3c",
};

/** @param {"li" | "p"} tag @param {Api.Paragraph} paragraph */
const paragraph = (tag, { lead, rest }) => el(tag, el("b", lead), ` ${rest}`);

/** @param {import("../table/game.js").Game} game */
export function open({ laid: { wording, draft } }) {
  const keys = [
    [`1–${draft.chips.length}`, "add a chip"],
    [draft.wagers.map((wager) => SPOTS[wager].key).join(" "), draft.wagers.join(", ")],
    ["U C E", "undo, clear, rebet"],
    ["D", "deal"],
    ["T", "take a bet back"],
    ["H", "hint"],
    ["S O M", "after a tournament: result, ordinary play, rematch"],
    ...(draft.rules.exchange_fee ? [["1–5", "pick a card to exchange"]] : []),
    ...Object.entries(MOVES)
      .filter(([action]) => action !== "exchange" || draft.rules.exchange_fee)
      .map(([action, { key }]) => [key, action]),
  ];
  /** @param {[string, string]} hand @param {number} index */
  const ranking = ([name, cards], index) => el("li", cardRow(cards), el("span", `${index + 1}. ${name}`));
  openDialog(
    "How to play",
    [
      el(
        "ol.steps",
        wording.steps.map((step) => paragraph("li", step)),
      ),
      wording.notes.map((note) => paragraph("p", note)),
      el("h3", "Paytable"),
      el(".offer", el("p.muted", limits(draft.rules)), paytable(draft.rules)),
      el("h3", "Hands, from best to worst"),
      el("ol.rankings", Object.entries(RANKINGS).map(ranking)),
      el("h3", "Keys"),
      el(
        "ul.keys",
        keys.map(([key, what]) => el("li", el("kbd", key), ` ${what}`)),
      ),
      el("p.muted", "This is play money: nothing can be bought or cashed out. Over time the house wins."),
    ],
    "wide",
  );
}
