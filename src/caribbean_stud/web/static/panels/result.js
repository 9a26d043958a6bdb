// How a tournament ended.
import { get } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, el, fill } from "../lib/dom.js";
import { brief, capital, figure, percent, signed } from "../lib/format.js";
import { isHost, ordinal, outcome } from "../table/company.js";
import { entrantName } from "../table/felt/scoreboard.js";
import { entry } from "./replay.js";
import { colourOf, stacksByHand } from "./stacks.js";

/** @import { Game } from "../table/game.js" */

/** @param {Api.Review} review */
const accuracy = ({ right, decisions }) => (decisions ? percent(right / decisions, 0) : "–");

/** @param {Api.Result} result */
function places(result) {
  /** @param {Api.Standing} each */
  function row(each) {
    const [review, key] = [result.reviews[each.seat], el("span.line-key")];
    key.style.background = colourOf(result, each.seat);
    return el(
      `tr.${each.seat === result.seat ? "mine" : ""}`,
      el("th", { scope: "row" }, key, `${ordinal(each.place)} `, entrantName(result.standings, each)),
      el("td", el("b", brief(each.stack)), each.is_out && el("small", " out")),
      [accuracy(review), figure(review.mistakes), figure(review.luck)].map((cell) => el("td", cell)),
    );
  }
  const titles = ["Place", "Stack", "Accuracy", "Skill", "Luck"].map((title) => el("th", { scope: "col" }, title));
  return el("table.scores.places", el("thead", el("tr", titles)), el("tbody", result.standings.map(row)));
}

/** To paste into a message. @param {Api.Result} result */
function asText({ hands, rules, standings, reviews }) {
  const lines = standings.map(({ place, name, seat, stack, is_computer: isComputer }) => {
    const review = reviews[seat];
    const how = `accuracy ${accuracy(review)}, skill ${signed(review.mistakes)}, luck ${signed(review.luck)}`;
    return `${ordinal(place)} ${name}${isComputer ? " (computer)" : ""}: ${brief(stack)} (${how})`;
  });
  return [`Caribbean Stud, ${rules}, ${hands} hands`, ...lines].join("\n");
}

/** @param {Api.Result} result */
function copier(result) {
  const text = el("pre.unseen", { "aria-hidden": "true" }, asText(result));
  // A plain-HTTP address has no navigator.clipboard.
  const copy = button("Copy result", () => {
    getSelection()?.selectAllChildren(text);
    if (document.execCommand("copy")) fill(copy, "Copied");
  });
  return [copy, text];
}

/** @param {Game} game @param {number} id */
export async function openResult(game, id) {
  const result = await get(`/tournaments/${id}`);
  const isOnTable = () => game.latest.table.tournament?.id === id;
  const wasOnTable = isOnTable();
  const rematch = wasOnTable && isHost(game.latest) && button("Rematch", () => game.moves.rematch(), "primary");
  const won = result.standings.some(({ seat, place }) => seat === result.seat && place === 1);
  const explained = "Skill is what mistakes cost on average. Luck is the rest, beyond the house's edge.";
  const rounds = result.rounds.map((past, index) => entry(game, past, `Hand ${result.rounds.length - index}`));
  const dialog = openDialog(
    "Tournament result",
    [
      el(`p.outcome.${won ? "won" : ""}`, { tabindex: -1, autofocus: true }, outcome(result.standings, result.seat)),
      el(
        ".row",
        el("p.muted", el("bdi", capital(result.rules)), `, ${result.hands} hands`),
        el(".row", rematch, copier(result)),
      ),
      el(".result", el("div", el(".scrolls", places(result)), el("small", explained)), el("div", stacksByHand(result))),
      rounds.length > 0 && [el("h3", "Your hands"), el("ol.entries", rounds)],
    ],
    "wide",
  );
  if (!wasOnTable) return;
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  game.addEventListener("shown", () => isOnTable() || dialog.close(), { signal: closed.signal });
}
