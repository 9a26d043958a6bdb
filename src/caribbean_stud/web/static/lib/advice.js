// The coach's advice on one decision, as the server worked it out.
import { el } from "./dom.js";
import { figure, percent } from "./format.js";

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

/** @param {Api.Appraisal} advice */
export const adviceCard = (advice) =>
  el(
    ".advice",
    el(
      "p.advice-head",
      el("strong", `Better to ${advice.best}. `),
      el("span", "On average: raise ", figure(advice.raise_value), ", fold ", figure(advice.fold_value), ". "),
    ),
    el("p", `${advice.why} `),
    chances(advice),
  );
