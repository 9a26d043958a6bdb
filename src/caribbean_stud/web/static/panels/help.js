import { cardRow } from "../lib/cards.js";
import { openDialog } from "../lib/dialog.js";
import { el } from "../lib/dom.js";

const STEPS = [
  ["Ante.", "You and the dealer get five cards each. One of the dealer's is face up."],
  ["Raise or fold.", "A raise is twice the ante. A fold gives up the ante and any jackpot bet."],
  ["The dealer needs ace-king or better.", "If not, your ante wins 1 to 1 and your raise comes back."],
  ["Otherwise the better hand wins.", "Your ante wins 1 to 1 and your raise by the paytable, or you lose both."],
];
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
const KEYS = {
  "1–6": "add a chip",
  "A J B": "ante, jackpot, bonus",
  "U C E": "undo, clear, rebet",
  D: "deal",
  "R F H": "raise, fold, hint",
  "Y P": "declare, pass",
};

export function open() {
  const ranking = ([name, cards], index) => el("li", cardRow(cards), el("span", `${index + 1}. ${name}`));
  openDialog(
    "How to play",
    [
      el(
        "ol.steps",
        STEPS.map(([lead, rest]) => el("li", el("b", lead), ` ${rest}`)),
      ),
      el(
        "p",
        el("b", "The jackpot bet"),
        " wins on your own five cards if you raise, whatever the dealer holds. ",
        el("b", "The 5+1 bonus"),
        " wins on the best five of yours and the upcard, even if you fold.",
      ),
      el("p", el("b", "A good rule:"), " raise with any pair, and fold below ace-king. For ace-king, ask for a hint."),
      el("h3", "Hands, from best to worst"),
      el("ol.rankings", Object.entries(RANKINGS).map(ranking)),
      el("h3", "Keys"),
      el(
        "ul.keys",
        Object.entries(KEYS).map(([keys, what]) => el("li", el("kbd", keys), ` ${what}`)),
      ),
      el("p.muted", "This is play money: nothing can be bought or cashed out. Over time the house wins."),
    ],
    "wide",
  );
}
