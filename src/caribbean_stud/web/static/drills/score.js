// The player's standing at the chosen drill, as the server keeps it.
import { el } from "../lib/dom.js";
import { money, percent, toCents } from "../lib/format.js";
import { duration } from "./time.js";

/** @param {string} title @param {Child} value @param {string} detail */
export const stat = (title, value, detail, kind = "") =>
  el("div", el("dt", title), el("dd", el(`span.figure.${kind}`, value), el("small", detail)));

/** @param {Api.Progress} progress */
export function scoreboard({ drill, answered, correct, lost, streak, best_streak, recent, to_retry, pace }) {
  const [title, detail] = drill === "decide" ? ["Given up", "in expected value"] : ["Mispaid", "over or under"];
  const lately = `${recent.filter(Boolean).length} of the last ${recent.length} right`;
  const lamps = recent.map((right) => el(`span.${right ? "right" : "wrong"}`, el("span.tick")));
  return [
    el("h3", "Your progress"),
    el(
      "dl",
      stat("Right", answered ? percent(correct / answered, 0) : "–", `${correct} of ${answered}`),
      stat(title, money(lost), detail, toCents(lost) ? "down" : ""),
      stat("Streak", streak, `best ${best_streak}`),
      stat("Pace", pace === null ? "–" : duration(pace), "a question"),
    ),
    answered > 0 && el(".lamps", { role: "img", "aria-label": lately }, lamps),
    to_retry > 0 && el("p.muted", `${to_retry} past mistake${to_retry > 1 ? "s" : ""} lined up to come back.`),
  ];
}
