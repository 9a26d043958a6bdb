// The close decisions, which at most tables are ace-king: a row for each hand and a column for each upcard.
import { el, fill } from "../lib/dom.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { antes, line, pending, rove, section } from "./pieces.js";
import { askSuits } from "./suits.js";

/** @import { Draft } from "./draft.js" */

/** @typedef {(hand: Api.AceKingHand, column: number) => unknown} OnSquare */

/** @type {Record<string, [mark: string, name: string]>} */
const PLAYS = {
  raise: ["R", "Raise"],
  suits: ["R/F", "Depends on suits: the better play on average"],
  fold: ["·", "Fold"],
};
const THIRD_CARDS = [
  ["", "Any"],
  ["Q", "Queen"],
  ["J", "Jack"],
  ["T", "Ten"],
  ["987654", "Nine or lower"],
];

/** @param {string} text */
const mark = (text) => el("span", { "aria-hidden": "true" }, text);

/**
 * A square's mark and name. One that depends on suits still gives a play.
 * @param {Api.AceKingHand} hand
 * @param {number} column
 */
function wording({ plays, gains }, column) {
  if (plays[column] !== "suits") return PLAYS[plays[column]];
  const usual = gains[column] > 0 ? "Raise" : "Fold";
  return [usual[0], `${usual} on average, but it depends on suits`];
}

/** A row's whole hand, such as "A-K-J-8-3". @param {Api.AceKingChart} chart @param {Api.AceKingHand} hand */
const spelt = ({ held }, { kickers }) => (held ? `${held}-${kickers}` : kickers);

/** @param {Api.AceKingChart} close @param {Api.AceKingHand[]} hands @param {OnSquare} onPoint @param {OnSquare} onOpen */
function panel(close, hands, onPoint, onOpen) {
  /** @param {Api.AceKingHand} hand */
  const row = (hand) => {
    const cells = hand.plays.map((play, column) => {
      const point = () => onPoint(hand, column);
      const [letter, name] = wording(hand, column);
      const cell = el(`td.${play}`, { "aria-label": name, onfocus: point, onmouseenter: point }, mark(letter));
      if (play === "suits") {
        cell.onclick = () => onOpen(hand, column);
        cell.onkeydown = (event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          cell.click();
        };
      }
      return cell;
    });
    return el("tr", el("th", { scope: "row" }, hand.kickers), cells);
  };
  const head = el(
    "tr",
    [close.held ? `${close.held} +` : "Hand", ...close.upcards].map((title) => el("th", { scope: "col" }, title)),
  );
  const name = `${spelt(close, hands[0])} to ${spelt(close, hands[hands.length - 1])}, by the dealer's upcard`;
  return el("table", { role: "grid", "aria-label": name }, el("thead", head), el("tbody", hands.map(row)));
}

/**
 * @param {Api.AceKingChart} close
 * @param {string} thirdCards
 * @param {HTMLElement} readout
 * @param {Api.TableQuestion} table
 */
function chart(close, thirdCards, readout, table) {
  const { upcards, rows, held } = close;
  const shown = rows.filter((hand) => !held || !thirdCards || thirdCards.includes(hand.kickers[0]));
  /** @type {OnSquare} */
  const point = (hand, column) =>
    fill(
      readout,
      el("strong", `${spelt(close, hand)} against ${upcards[column]}: ${wording(hand, column)[1].toLowerCase()}. `),
      `A raise is worth ${antes(hand.gains[column])} antes over a fold, averaged over suits.`,
      hand.plays[column] === "suits" && " Press the square for the play with your suits.",
    );
  /** @type {OnSquare} */
  const open = (hand, column) => askSuits(spelt(close, hand), upcards[column], table);
  // A phone stacks the panels, and a wide screen sets four side by side.
  const length = Math.ceil(shown.length / 4);
  const panels = [];
  for (let first = 0; first < shown.length; first += length) {
    panels.push(panel(close, shown.slice(first, first + length), point, open));
  }
  return rove(el(`.panels.${held ? "" : "whole-hands"}`, panels), "td", upcards.length);
}

/** @param {Draft} draft */
export function aceKing(draft) {
  const form = new Form("ace-king", {});
  const answer = pending("stack-of");
  const third = form.select("third", "Your third card", THIRD_CARDS);
  const part = section(
    "ace-king",
    "Close calls",
    "Raise or fold, where it is close at this table. Find your hand, then the dealer's upcard along the top.",
    el(".actions", line(third, form.amount("ante", "Ante", "Lowest"))),
    answer,
  );
  /** @returns {Api.TableQuestion} */
  const question = () => ({ rules: draft.rules, ante: form.sum("ante") });
  const refresh = follow({
    part,
    form,
    path: "/lab/ace-king",
    question,
    show(found) {
      const key = Object.entries(PLAYS).map(([play, [letter, name]]) =>
        el("li", el(`span.${play}`, mark(letter)), name),
      );
      const readout = el("p.notice.readout", { role: "status" }, "Choose a square to see how close it is.");
      third.hidden = !found.close.held;
      fill(
        answer,
        el("h3", found.close.title),
        el("ul.key", key),
        el("p.note", found.note),
        chart(found.close, form.typed("third"), readout, question()),
        readout,
      );
      return "The chart is ready. Arrow keys move through it.";
    },
  });
  return { part, form, refresh };
}
