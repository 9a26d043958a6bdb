// A tournament on the felt: the hand's number on the sign, the standings beneath it, and a line on each plate.
import { el, fill } from "../../lib/dom.js";
import { brief, briefFigure } from "../../lib/format.js";
import { chase, ordinal, progress, standingAt } from "../company.js";
import { terms } from "../paytable.js";
import { nameAmong } from "../seat.js";

/** @param {Api.Standing[]} standings @param {Api.Standing} standing */
export const entrantName = (standings, standing) => [
  el("bdi", nameAmong(standings, standing)),
  standing.is_computer && el("span.computer-mark", { role: "img", "aria-label": "computer" }),
];

/** @param {Api.Standing[]} standings @param {number | null} ownSeat */
export function standingsTable(standings, ownSeat) {
  /** @param {Api.Standing} each */
  const row = (each) =>
    el(
      `tr.${each.seat === ownSeat ? "mine" : ""}`,
      el("td", ordinal(each.place)),
      el("th", { scope: "row" }, entrantName(standings, each)),
      el("td", each.is_out && "Out, ", brief(each.stack)),
    );
  return el("table.standings", { "aria-label": "Standings" }, el("tbody", standings.map(row)));
}

/** What a seat's plate says beneath its name. @param {Api.TableView} table @param {number} seat */
export function plateNotes(table, seat) {
  const [standing, computer] = [standingAt(table, seat), table.chairs.find((each) => each.seat === seat)?.computer];
  const stack = standing && [el("b", standing.is_out ? "Out," : ordinal(standing.place)), ` ${brief(standing.stack)}`];
  const total = stack ?? (computer && ["Net ", briefFigure(computer.net)]);
  return [
    total && el("span.seat-total", total),
    computer && [el("span.seat-strategy", computer.strategy), !standing && el("span.seat-habit", computer.habit)],
  ];
}

/** @param {import("./felt.js").Felt} felt @param {Rules} rules @param {Api.Scene} scene */
export function showScores(felt, rules, scene) {
  const { table, you } = scene;
  if (!table.tournament) return;
  const lead = chase(scene);
  felt.node.classList.add("tournament");
  fill(
    felt.sign,
    el("span.sign-name", progress(table.tournament)),
    " ",
    lead ? el("span.sign-note", lead) : el("span.sign-note.in-full", terms(rules)[0]),
  );
  fill(felt.board, standingsTable(table.tournament.standings, you.watching ? null : you.seat));
}
