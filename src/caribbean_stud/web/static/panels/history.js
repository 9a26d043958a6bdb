import { address, attempt, get } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, el } from "../lib/dom.js";
import { capital, dateAndTime } from "../lib/format.js";
import { outcome } from "../table/company.js";
import { entry } from "./replay.js";
import { openResult } from "./result.js";

/** @import { Game } from "../table/game.js" */

const [ROUNDS, TOURNAMENTS] = [20, 5];

/**
 * A list that grows a page at a time. Resolves to null if there is nothing in it.
 * @template Item
 * @param {string} earlier @param {number} limit
 * @param {(last?: Item) => Promise<Item[]>} pageAfter @param {(item: Item) => HTMLElement} draw
 */
async function paged(earlier, limit, pageAfter, draw) {
  const [list, more] = [el("ol.entries"), button(earlier, () => attempt(loadMore))];
  /** @type {Item | undefined} */
  let last;
  async function loadMore() {
    more.hidden = true;
    const page = await pageAfter(last).finally(() => (more.hidden = false));
    list.append(...page.map(draw));
    last = page.at(-1);
    more.hidden = page.length < limit;
  }
  await loadMore();
  return list.childElementCount ? [list, more] : null;
}

/** @param {Game} game @param {Api.Summary} past */
function tournamentEntry(game, past) {
  const title = el(
    "span.entry-title",
    el("b", outcome(past.standings, past.seat)),
    el("small", el("bdi", capital(past.rules)), ` · ${past.hands} hands · ${dateAndTime(past.time)}`),
  );
  const onclick = () => attempt(() => openResult(game, past));
  return el("li", el("button.entry.contest", { type: "button", onclick }, title));
}

/** @param {Game} game */
export async function open(game) {
  /** @param {Api.Entry} [last] */
  const roundsAfter = (last) => get("/history", { limit: ROUNDS, before: last?.round });
  /** @param {Api.Summary} [last] */
  const tournamentsAfter = (last) => get("/tournaments", { limit: TOURNAMENTS, before: last?.id });
  const [rounds, tournaments] = await Promise.all([
    paged("Earlier rounds", ROUNDS, roundsAfter, (past) => entry(game, past)),
    paged("Earlier tournaments", TOURNAMENTS, tournamentsAfter, (past) => tournamentEntry(game, past)),
  ]);
  /** @param {string} format */
  const download = (format) =>
    el("a.button.small", { href: address(`/export/${format}`), download: true }, `Export ${format.toUpperCase()}`);
  const tools = el(".row", el("p.muted", "Pick a round to see it again."), download("csv"), download("json"));
  openDialog(
    "History",
    [
      tournaments && [el("h3", "Tournaments"), tournaments, el("h3", "Ordinary play")],
      rounds ? [tools, rounds] : el("p", "Your rounds will appear here."),
    ],
    "wide",
  );
}
