// The chances of a sitting.
import { el, fill } from "../lib/dom.js";
import { figure, money, percent } from "../lib/format.js";
import { USUAL_ANTE } from "./draft.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { box, line, only, pending, section, sheetTable, showNeeded, tile } from "./pieces.js";

/** @import { Draft } from "./draft.js" */

const PHONE = matchMedia("(width < 640px)");

/** @param {number} ratio */
function chance(ratio) {
  if (ratio > 0 && ratio < 0.0001) return "< 0.01%";
  return ratio < 1 && ratio > 0.9999 ? "> 99.99%" : percent(ratio, 2);
}

/** @param {number} level */
function standing(level) {
  if (level === 50) return "Median";
  return level < 50 ? `Worst ${level}%` : `Best ${100 - level}%`;
}

/** @param {Api.Outlook} found */
function sideBets({ jackpot, meter, bonus }) {
  const bets = [
    jackpot && meter && `${money(jackpot)} on the jackpot, with its meter held at ${money(meter)}`,
    bonus && `${money(bonus)} on the 5+1 bonus`,
  ].filter(Boolean);
  return bets.length ? `Each round also has ${bets.join(", and ")}.` : "No side bets.";
}

/** @param {Api.Outlook} found */
function outlook(found) {
  const { terms, ruin, goal, ahead, mean, percentiles, chart } = found;
  const rows = Object.entries(percentiles).map(([level, end]) => [
    standing(+level),
    money(end.balance),
    figure(end.net),
  ]);
  const title = "How it ends";
  const note = "The worst sittings end at or below their figure, and the best at or above.";
  const alt = "The spread of the balance over the rounds, and the chances of having stopped. The final figures follow.";
  return {
    figures: [
      tile("Ruin", chance(ruin), "can't cover the next round"),
      goal !== null && tile("Reaches the goal", chance(goal), "and stops there"),
      tile("Finishes ahead", chance(ahead), "above the bankroll"),
      tile("Average result", figure(mean.net), `a balance of ${money(mean.balance)}`),
    ],
    picture: [el("h3", terms), el("p.note", sideBets(found)), el("img.chart", { src: chart, alt })],
    endings: [
      el("h3", title),
      sheetTable({ title, headings: ["Sittings", "Balance", "Net"], numeric: [false, true, true], rows, note }),
    ],
  };
}

/** @param {Draft} draft */
export function risk(draft) {
  const form = new Form("risk", { bankroll: "1,000", ante: USUAL_ANTE, rounds: "500", goal: "1,500" });
  const places = {
    figures: el("dl.tiles.answer"),
    picture: pending("box.picture"),
    endings: el(".box.answer.endings"),
  };
  const meter = form.amount("meter", "Meter, held at", "The seed");
  const inputs = box(
    "The sitting",
    line(form.amount("bankroll", "Bankroll"), form.amount("ante", "Ante", "Lowest")),
    line(form.amount("rounds", "Rounds"), form.amount("goal", "Stop at a balance of", "No goal")),
    line(form.text("strategy", "Strategy: a name, or the lowest hand to raise", { placeholder: "optimal" })),
    only("may_bet_jackpot", line(form.toggle("jackpot", "With the jackpot bet"))),
    line(meter, only("has_bonus_pays", form.amount("bonus", "On the 5+1 bonus", "Nothing"))),
  );
  const part = section(
    "risk",
    "Risk calculator",
    "The exact chances of a sitting at one ante, with any side bets. Nothing is sampled.",
    el(".columns", el(".stack-of", inputs, places.endings), el(".stack-of", places.figures, places.picture)),
  );
  const ask = follow({
    part,
    form,
    path: "/lab/risk",
    delay: 300,
    isSlow: () => draft.has("exchange"),
    /** @returns {Api.RiskQuestion} */
    question: () => ({
      rules: draft.rules,
      bankroll: form.sum("bankroll") ?? "",
      rounds: form.typed("rounds"),
      ante: form.sum("ante"),
      goal: form.sum("goal"),
      strategy: form.filled("strategy") ?? "optimal",
      jackpot: draft.betsJackpot(form),
      meter: draft.betsJackpot(form) ? form.sum("meter") : null,
      bonus: draft.has("has_bonus_pays") ? form.sum("bonus") : null,
      narrow: PHONE.matches,
    }),
    show(found) {
      const { figures, picture, endings } = outlook(found);
      fill(places.figures, figures);
      fill(places.picture, picture);
      fill(places.endings, endings);
      return `Ruin ${chance(found.ruin)}. Finishes ahead ${chance(found.ahead)}.`;
    },
  });
  function refresh() {
    showNeeded(part, draft);
    meter.hidden = !draft.betsJackpot(form);
    ask();
  }
  form.onEdit = refresh;
  PHONE.onchange = () => part.isConnected && refresh();
  return { part, form, refresh };
}
