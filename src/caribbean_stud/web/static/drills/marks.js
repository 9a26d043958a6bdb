// What the server said of each answer.
import { adviceCard } from "../lib/advice.js";
import { el } from "../lib/dom.js";
import { money, toCents } from "../lib/format.js";

/** @param {Api.Mark} mark */
const verdict = ({ topic, given, expected, correct, advice }) =>
  advice ? `You chose to ${given}.` : `${topic}: ${expected}${correct ? "" : `, not ${given}`}.`;

/** @param {Api.Mark} mark */
export const tick = ({ correct }) => el("span.tick", { role: "img", "aria-label": correct ? "Right" : "Wrong" });

/** @param {Api.Mark} mark */
export const markCard = (mark) =>
  el(
    `.mark.${mark.correct ? "right" : "wrong"}`,
    el("p.mark-head", tick(mark), el("b", verdict(mark))),
    mark.why && el("p", mark.why),
    mark.advice && adviceCard(mark.advice),
  );

/** Newest first. Only a wrong one keeps its explanation. @param {Api.Mark[]} marks */
export const earlierMarks = (marks) =>
  marks.toReversed().map((mark) => markCard(mark.correct ? { ...mark, why: "" } : mark));

/** @param {Api.Mark} mark */
export const spoken = (mark) =>
  [mark.correct ? "Right." : "Wrong.", verdict(mark), mark.why, mark.advice && adviceCard(mark.advice).textContent]
    .filter(Boolean)
    .join(" ");

/** @param {Api.Question} question */
export function outcome({ marks }) {
  const right = marks.filter((mark) => mark.correct).length;
  const [{ advice, lost }] = marks;
  if (!advice) return right === marks.length ? "Cleanly dealt." : `${right} of ${marks.length} steps right.`;
  if (right) return "Well played.";
  return toCents(lost) ? `That gives up ${money(lost)} on average.` : "That isn't this strategy's play.";
}
