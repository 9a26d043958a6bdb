// When to raise ace-king: a row for each hand and a column for each upcard.
import { el, fill } from "../lib/dom.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { antes, line, pending, rove, section } from "./pieces.js";

const PLAYS = { raise: ["R", "Raise"], suits: ["S", "Depends on suits"], fold: ["·", "Fold"] };
const THIRD_CARDS = [
  ["", "Any"],
  ["Q", "Queen"],
  ["J", "Jack"],
  ["T", "Ten"],
  ["987654", "Nine or lower"],
];

const mark = (play) => el("span", { "aria-hidden": "true" }, PLAYS[play][0]);

function panel(hands, upcards, onPoint) {
  const row = (hand) => {
    const cells = hand.plays.map((play, column) => {
      const point = () => onPoint(hand, column);
      return el(`td.${play}`, { "aria-label": PLAYS[play][1], onfocus: point, onmouseenter: point }, mark(play));
    });
    return el("tr", el("th", { scope: "row" }, hand.kickers), cells);
  };
  const head = el(
    "tr",
    ["A-K +", ...upcards].map((title) => el("th", { scope: "col" }, title)),
  );
  const name = `Ace-king with ${hands[0].kickers} to ${hands.at(-1).kickers}, by the dealer's upcard`;
  return el("table", { role: "grid", "aria-label": name }, el("thead", head), el("tbody", hands.map(row)));
}

function chart({ upcards, hands }, thirdCards, readout) {
  const shown = hands.filter((hand) => !thirdCards || thirdCards.includes(hand.kickers[0]));
  const point = ({ kickers, plays, gains }, column) =>
    fill(
      readout,
      el("strong", `A-K-${kickers} against ${upcards[column]}: ${PLAYS[plays[column]][1].toLowerCase()}. `),
      `A raise is worth ${antes(gains[column])} antes over a fold, averaged over suits.`,
    );
  // A phone stacks the panels, and a wide screen sets four side by side.
  const length = Math.ceil(shown.length / 4);
  const panels = [];
  for (let first = 0; first < shown.length; first += length) {
    panels.push(panel(shown.slice(first, first + length), upcards, point));
  }
  return rove(el(".panels", panels), "td", upcards.length);
}

export function aceKing(draft) {
  const form = new Form("ace-king", {});
  const answer = pending("stack-of");
  const part = section(
    "ace-king",
    "When to raise ace-king",
    "The close decisions are all here. Find your other three cards, then the dealer's upcard along the top.",
    el(".actions", line(form.select("third", "Your third card", THIRD_CARDS), form.amount("ante", "Ante", "Lowest"))),
    answer,
  );
  const refresh = follow({
    part,
    form,
    path: "/lab/ace-king",
    question: () => ({ rules: draft.rules, ante: form.filled("ante") }),
    show(found) {
      const key = Object.entries(PLAYS).map(([play, [, name]]) => el("li", el(`span.${play}`, mark(play)), name));
      const readout = el("p.notice.readout", { role: "status" }, "Choose a square to see how close it is.");
      fill(answer, el("ul.key", key), el("p.note", found.note), chart(found, form.values.third, readout), readout);
      return "The chart is ready. Arrow keys move through it.";
    },
  });
  return { part, refresh };
}
