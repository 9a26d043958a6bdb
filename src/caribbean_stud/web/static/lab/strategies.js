// The ways to play, side by side.
import { el, fill, present } from "../lib/dom.js";
import { money, percent } from "../lib/format.js";
import { USUAL_ANTE } from "./draft.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { box, line, minus, pending, section, sheetTable } from "./pieces.js";

/** @import { Draft } from "./draft.js" */

/** @param {Api.StrategyResult} strategy @param {number} widest @param {boolean} isOwn */
function entry(strategy, widest, isOwn) {
  const bar = el("span");
  bar.style.width = `${(100 * Math.abs(strategy.house_edge)) / widest}%`;
  /** @param {string} title @param {string} value */
  const fact = (title, value) => el("div", el("dt", title), el("dd.figure", value));
  return el(
    `li.strategy.${isOwn ? "own" : ""}.${strategy.cost ? "" : "best"}`,
    el(
      "div",
      el("h3", strategy.name, isOwn && el("small", " your rule")),
      el(
        "p.muted",
        strategy.description,
        strategy.exchange_rate > 0 && ` It exchanges in ${percent(strategy.exchange_rate)} of rounds.`,
      ),
    ),
    el(".edge-bar", { "aria-hidden": "true" }, bar),
    el(
      "dl",
      fact("House edge", minus(percent(strategy.house_edge, 4))),
      fact("Over optimal", percent(strategy.cost, 4)),
      fact("In 1,000 rounds", money(strategy.cost_of_1000_rounds)),
      fact("Raises", percent(strategy.raise_rate)),
    ),
  );
}

/** @param {Draft} draft */
export function strategies(draft) {
  const form = new Form("strategies", { ante: USUAL_ANTE });
  const answer = pending("stack-of");
  const part = section(
    "strategies",
    "Strategies compared",
    "What each way of playing costs at this table. Add a rule of your own to see where it stands.",
    el(
      ".actions",
      line(
        form.text("strategy", "Your rule: raise from", { placeholder: "AKQ92" }),
        form.amount("ante", "Ante", "Lowest"),
      ),
    ),
    answer,
  );
  const refresh = follow({
    part,
    form,
    path: "/lab/strategies",
    delay: 200,
    isSlow: () => draft.has("exchange"),
    /** @returns {Api.StrategyQuestion} */
    question: () => ({ rules: draft.rules, ante: form.sum("ante"), strategy: form.filled("strategy") ?? "optimal" }),
    show({ ante, strategies: rows, exchange_card: card }) {
      const widest = Math.max(...rows.map((row) => Math.abs(row.house_edge)));
      const entries = rows.map((row) => entry(row, widest, row.chosen && Boolean(form.filled("strategy"))));
      const note = `Edges are per ante. "In 1,000 rounds" is the loss beyond optimal play, at antes of ${money(ante)}.`;
      fill(answer, el("ol.box.ranking", entries), el("p.note", note), card && box(card.title, sheetTable(card)));
      const chosen = present(rows.find((row) => row.chosen));
      return `${chosen.name}: house edge ${percent(chosen.house_edge, 4)}.`;
    },
  });
  return { part, form, refresh };
}
