import { adviceCard } from "../lib/advice.js";
import { address, attempt, get } from "../lib/api.js";
import { cardRow } from "../lib/cards.js";
import { openDialog } from "../lib/dialog.js";
import { button, el, fill } from "../lib/dom.js";
import { brief, capital, cardName, figure, money, moveName, percent } from "../lib/format.js";

/** @type {["edge" | "mistakes" | "luck" | "side_bets" | "net", string, string][]} */
const PARTS = [
  ["edge", "The house's edge", "What perfect play nets on average"],
  ["mistakes", "Mistakes", "What your plays gave up against the best ones"],
  ["luck", "Luck", "How the cards fell"],
  ["side_bets", "Side bets", "Won less staked"],
  ["net", "Net result", "All four, added up"],
];

/** A past mistake, asked again. The answer stays hidden until the player has chosen. @param {Api.Mistake} mistake */
function retry(mistake) {
  const { advice } = mistake;
  /** @param {string} action */
  const choose = (action) => () => {
    const then = `Last time you chose to ${moveName(mistake.chosen)}${mistake.corrected ? ", until the coach warned you" : ""}`;
    const right = action === advice.best;
    fill(
      answer,
      el(`p.finding.${right ? "up" : "down"}`, right ? "Right." : "Not quite."),
      el("p.muted", `${then}. That gives up ${money(mistake.cost)}.`),
      adviceCard(advice),
    ).focus();
  };
  const choices = [advice.best, mistake.chosen]
    .sort()
    .map((action) => button(capital(moveName(action)), choose(action)));
  const answer = el(".retry-answer", { tabindex: -1 }, el(".row", choices));
  const exchanged = mistake.discard && `, after giving up the ${cardName(mistake.discard)}`;
  const fee = mistake.fee && `; an exchange costs ${brief(mistake.fee)}`;
  const title = el("small", `Round ${mistake.round}, ante ${brief(mistake.ante)}`, exchanged, fee);
  const cards = el(".entry-hands", cardRow(mistake.hand), el("small", " against "), cardRow(mistake.upcard));
  return el("li.retry", el("div", title, cards), answer);
}

/** @param {Api.Report} report @param {number} since */
function report({ review, costliest }, since) {
  if (!review.rounds) return el("p", "No rounds yet. Play a few, then come back.");
  const tiles = PARTS.map(([key, title, detail]) =>
    el(`.tile.${key}`, el("dt", title), el("dd", figure(review[key]), el("small", detail))),
  );
  const accuracy =
    review.decisions > 0 &&
    `Accuracy ${percent(review.right / review.decisions)}: ` +
      `${review.right.toLocaleString()} of ${review.decisions.toLocaleString()} first choices were the better play.`;
  const restarts =
    `You started again ${review.restarts === 1 ? "once" : `${review.restarts.toLocaleString()} times`}, ` +
    `which added ${money(review.granted)}. That is no part of your result.`;
  const chart = address("/review/chart", { since, narrow: innerWidth < 760, rounds: review.rounds });
  return [
    el("dl.tiles", tiles),
    el("p", `${review.rounds.toLocaleString()} round${review.rounds > 1 ? "s" : ""}. `, accuracy),
    review.restarts > 0 && el("p.restart", restarts),
    el("img.chart", { src: chart, alt: "Your balance, round by round" }),
    el("h3", "Costliest mistakes"),
    costliest.length ? el("ol.retries", costliest.map(retry)) : el("p.muted", "None so far."),
  ];
}

/** @param {import("../table/game.js").Game} game */
export async function open({ sitting }) {
  const body = el("div");
  /** @type {[string, number][]} */
  const spans = [
    ["This sitting", sitting.since ?? Number.MAX_SAFE_INTEGER],
    ["All play", 0],
  ];
  const tabs = spans.map(([title, since]) => {
    const show = async () => {
      for (const each of tabs) each.setAttribute("aria-pressed", String(each === tab));
      const place = el("div", el("p.muted", "Working out the exact figures…"));
      fill(body, place);
      await attempt(async () => fill(place, report(await get("/review", { since }), since)));
    };
    const tab = button(title, show, "small");
    return tab;
  });
  openDialog("Review", [el(".row.tabs", tabs), body], "wide");
  tabs[sitting.since ? 0 : 1].click();
}
