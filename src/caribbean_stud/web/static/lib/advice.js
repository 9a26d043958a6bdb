// The coach's advice on one decision, as the server worked it out.
import { el } from "./dom.js";
import { capital, figure, moveName, percent, toCents } from "./format.js";

const RESULTS = /** @type {const} */ ([
  ["no_qualify", "No qualify"],
  ["win", "Win"],
  ["push", "Push"],
  ["lose", "Lose"],
]);

/** @param {Api.Appraisal | Api.HandAdvice} advice */
export function chances(advice) {
  const parts = RESULTS.map(([key]) => {
    const part = el(`span.${key}`);
    part.style.flexGrow = String(advice[key]);
    return part;
  });
  const keys = RESULTS.map(([key, name]) => el(`span.${key}`, `${name} ${percent(advice[key])} `));
  return el(".chances", el(".chances-bar", { "aria-hidden": "true" }, parts), el(".chances-key", keys));
}

/** Every play that was open, the best first. @param {Api.Appraisal} advice */
function plays({ values }) {
  const ranked = Object.entries(values).sort(([, a], [, b]) => toCents(b) - toCents(a));
  return el(
    "ul.plays",
    ranked.map(([move, value]) => el("li", `${capital(moveName(move))} `, figure(value), " ")),
  );
}

/** @param {Api.Appraisal} advice */
export function adviceCard(advice) {
  const many = Object.keys(advice.values).length > 2;
  const both = ["On average: raise ", figure(advice.raise_value), ", fold ", figure(advice.fold_value), ". "];
  return el(
    ".advice",
    el("p.advice-head", el("strong", `Better to ${moveName(advice.best)}. `), !many && el("span", both)),
    el("p", `${advice.why} `),
    many && [plays(advice), el("p.muted", "Those are averages. If you raise with these five cards: ")],
    chances(advice),
  );
}
