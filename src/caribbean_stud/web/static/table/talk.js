// What the dealer and the coach say beneath the felt.
import { adviceCard } from "../lib/advice.js";
import { el } from "../lib/dom.js";
import { capital, figure, money } from "../lib/format.js";
import { WAGERS } from "./seat.js";

export function slip(lines) {
  const row = (line) =>
    el(
      "tr",
      el("th", { scope: "row" }, WAGERS[line.wager]),
      el("td", figure(line.net)),
      el("td", capital(line.reason)),
    );
  return el("table.slip", el("tbody", lines.map(row)));
}

/** What there is to say once a round is over, beyond its wagers. */
export function remarks({ by_clock: byClock, lesson }) {
  const advice = lesson?.advice;
  return [
    byClock && el("p.remark", "Time ran out, so the table acted for you. "),
    lesson?.mistaken &&
      el("p.remark.coach", el("b", `Coach: better to ${advice.best}, by ${money(advice.cost)}. `), advice.why),
  ];
}

const prompt = (headline, detail) => el("p.prompt", el("strong", headline), " ", detail);

export function talk({ table, you }, hasBet) {
  const { play } = you;
  if (play?.actions.includes("raise")) {
    if (play.lesson) return adviceCard(play.lesson.advice);
    return prompt(`${capital(play.hand.name)}.`, "Raise twice your ante to play on, or fold and give it up.");
  }
  if (play?.actions.length) {
    return prompt("The dealer won't look at your cards.", "A jackpot hand is paid only if you declare it.");
  }
  const names = table.chairs.filter((chair) => table.waiting_for.includes(chair.seat)).map((chair) => chair.name);
  if (hasBet)
    return prompt(
      "Waiting for",
      names.map((name, index) => [index > 0 && ", ", el("bdi", name)]),
    );
  if (table.phase !== "betting") return prompt("A round is being played.", "You can bet on the next one.");
  if (play) return [slip(play.lines), remarks(play)];
  return prompt("Place your bets.", "Pick a chip and tap the ante box, or just deal.");
}
