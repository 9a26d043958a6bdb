// The calculator's answer: the best play, and what each is worth.
import { chances } from "../lib/advice.js";
import { button, el } from "../lib/dom.js";
import { capital, cardName, figure, money } from "../lib/format.js";
import { antes, tile } from "./pieces.js";

/** @typedef {(discard: string) => unknown} OnExchange */

/** @type {Record<string, string>} */
const DOING = { raise: "Raising", fold: "Folding" };

/** Whether a card was given without its suit. @param {string} code */
export const isRank = (code) => code.length === 1;

/** @param {string} code */
const called = (code) => `the ${isRank(code) ? cardName(`${code}s`).split(" ")[0] : cardName(code)}`;

/** @param {Api.PlayWorth} play */
const playName = ({ action, discard }) => (discard ? `Exchange ${called(discard)}` : capital(action));

/** @param {Api.PlayWorth} next */
function margin({ action, discard, cost }) {
  const doing = discard ? `Exchanging ${called(discard)}` : DOING[action];
  if (!cost.antes) return `${doing} is worth exactly the same.`;
  return `${doing} gives up ${money(cost.money)}, or ${cost.antes.toFixed(4)} antes.`;
}

/** @param {Api.PlayWorth[]} plays @param {OnExchange} onExchange */
function everyPlay(plays, onExchange) {
  /** @param {Api.PlayWorth} play */
  const row = (play) => {
    const { discard, worth } = play;
    const tryIt = discard && !isRank(discard) && button("Try", () => onExchange(discard), "small.quiet");
    if (tryIt) tryIt.ariaLabel = `Try exchanging ${called(discard)}`;
    return el(
      "li",
      el("span", playName(play)),
      el("span.worth", figure(worth.money), el("small", ` ${antes(worth.antes)} antes`)),
      el("span", tryIt),
    );
  };
  return el("div", el("h4", "Every play, on average"), el("ol.every-play", plays.map(row)));
}

/** @param {boolean | null} matter */
function suitsNote(matter) {
  if (matter === null) return null;
  const outcome = matter ? "Some suits change the play: give them to be sure." : "No suits change the play.";
  return el(matter ? "p.notice" : "p.note", `These are averages over the suits left out. ${outcome}`);
}

/** @param {Api.Calculation} read */
function prompt({ hand, discarded }) {
  const left = 5 - hand.length;
  if (left === 1 && discarded.length) return "Pick the card that you draw.";
  return left ? `Pick ${left} more card${left > 1 ? "s" : ""} for your hand.` : "Now the dealer's upcard.";
}

/** @param {Api.Calculation} read @param {OnExchange} onExchange */
export function verdict(read, onExchange) {
  const { name, advice, discarded } = read;
  if (!advice) return [el("p.kicker", name ?? "What's the play?"), el("p.prompt", prompt(read))];
  const { plays, raising, folding, ante, dealer_hands: hands } = advice;
  const [best, next] = plays;
  /** @param {string} title @param {Api.Worth} value */
  const worth = (title, value) => tile(title, figure(value.money), `${antes(value.antes)} antes`);
  const canExchange = plays.length > 2;
  const counted = advice.suits_matter === null && !canExchange;
  const over = counted ? `, over ${hands.toLocaleString("en")} dealer hand${hands > 1 ? "s" : ""},` : "";
  return [
    el("p.kicker", { role: "heading", "aria-level": 3 }, name),
    el(`p.best.${best.action}`, playName(best)),
    el("p.margin", margin(next)),
    !canExchange && el("dl.tiles", worth("Raise, on average", raising), worth("Fold", folding)),
    el("p", advice.why),
    suitsNote(advice.suits_matter),
    canExchange && everyPlay(plays, onExchange),
    el("div", el("h4", canExchange ? "If you raise with these five" : "After a raise"), chances(advice)),
    el(
      "p.note",
      `Exact${over} at an ante of ${money(ante)}.`,
      canExchange && " An exchange's worth includes its fee.",
      discarded.length > 0 && " The exchange's fee is spent by now, and isn't counted.",
    ),
  ];
}
