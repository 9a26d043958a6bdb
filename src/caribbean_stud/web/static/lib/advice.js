// The coach's advice on one decision, as the server worked it out.
import { el } from "./dom.js";
import { figure, percent } from "./format.js";

const RESULTS = { no_qualify: "No qualify", win: "Win", push: "Push", lose: "Lose" };

export function chances(advice) {
  const parts = Object.keys(RESULTS).map((key) => {
    const part = el(`span.${key}`);
    part.style.flexGrow = advice[key];
    return part;
  });
  const keys = Object.entries(RESULTS).map(([key, name]) => el(`span.${key}`, `${name} ${percent(advice[key])} `));
  return el(".chances", el(".chances-bar", { "aria-hidden": "true" }, parts), el(".chances-key", keys));
}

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
