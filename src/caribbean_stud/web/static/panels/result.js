// How a tournament ended.
import { get } from "../lib/api.js";
import { closeUnless, openDialog } from "../lib/dialog.js";
import { button, el, fill, present } from "../lib/dom.js";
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

/** @param {Game} game @param {Api.Result} result */
function details(game, result) {
  const explained = "Skill is what mistakes cost on average. Luck is the rest, beyond the house's edge.";
  const rounds = result.rounds.map((past, index) => entry(game, past, `Hand ${result.rounds.length - index}`));
  return [
    el(".result", el("div", el(".scrolls", places(result)), el("small", explained)), el("div", stacksByHand(result))),
    rounds.length > 0 && [el("h3", "Your hands"), el("ol.entries", rounds)],
  ];
}

/**
 * Says who won at once. The rest can take a while, at rules whose edge has not been worked out yet.
 * @param {Game} game @param {Omit<Api.Summary, "time">} summary
 */
export async function openResult(game, { id, rules, hands, standings, seat }) {
  const isOnTable = () => game.latest.table.tournament?.id === id;
  const rematch = isOnTable() && isHost(game.latest) && button("Rematch", () => game.moves.rematch(), "primary");
  const won = standings.some((each) => each.seat === seat && each.place === 1);
  const [tools, body] = [el(".row", rematch), el("div", el("p.muted", "Working out skill and luck…"))];
  const dialog = openDialog(
    "Tournament result",
    [
      el(`p.outcome.${won ? "won" : ""}`, { tabindex: -1, autofocus: true }, outcome(standings, seat)),
      el(".row", el("p.muted", el("bdi", capital(rules)), `, ${hands} hands`), tools),
      body,
    ],
    "wide",
  );
  if (isOnTable()) closeUnless(isOnTable, dialog, game);
  const result = await get(`/tournaments/${id}`);
  tools.append(...copier(result));
  fill(body, details(game, result));
}

/** That of the tournament on the table. @param {Game} game */
export function openLatestResult(game) {
  const { table, you } = game.scene;
  return openResult(game, { ...present(table.tournament), rules: table.rules, seat: you.watching ? null : you.seat });
}
