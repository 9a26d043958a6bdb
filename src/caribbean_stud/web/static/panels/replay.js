// A past round: its line in a list, and its replay.
import { adviceCard } from "../lib/advice.js";
import { attempt, get } from "../lib/api.js";
import { cardRow } from "../lib/cards.js";
import { openDialog } from "../lib/dialog.js";
import { button, el, fill } from "../lib/dom.js";
import { brief, capital, cardName, dateAndTime, figure, label, money, signed } from "../lib/format.js";
import { Felt } from "../table/felt/felt.js";
import { Procedure } from "../table/felt/procedure.js";
import { WAGERS } from "../table/seat.js";
import { remarks, slip } from "../table/talk.js";
import { findings } from "./fairness.js";

/** @import { Game } from "../table/game.js" */

/** @param {Game} game @param {number} id */
async function replay(game, id) {
  const [past, { motto }] = await Promise.all([get(`/history/${id}`), get(`/history/${id}/wording`)]);
  const [stage, said] = [el(".stage.replay"), el("div")];
  const chairs = past.round.seats.map(({ seat }) => ({
    seat,
    name: seat === past.play.seat ? "You" : (past.computers[seat] ?? `Seat ${seat}`),
    is_computer: seat in past.computers,
  }));
  async function run() {
    const felt = new Felt(stage, past.rules, motto, past.play.seat);
    felt.occupy(chairs);
    felt.showMeter(past.meter);
    fill(said);
    await new Procedure(felt, (lines) => felt.node.isConnected && fill(said, slip(lines))).follow(
      past.round,
      past.play,
    );
    if (felt.node.isConnected)
      said.append(
        el("div", remarks({ ...past.play, lesson: null }), past.play.lesson && adviceCard(past.play.lesson.advice)),
      );
  }
  const checkDeck = () => openDialog(`The deck of round ${id}`, findings(id, past, game.witness));
  openDialog(
    `Round ${id}`,
    [stage, el(".row", button("Replay", run), button("Check the deck", checkDeck)), said],
    "wide",
  );
  await run();
}

/** @param {Game} game @param {Api.Entry} past */
export function entry(game, past, title = `Round ${past.round}`) {
  const extras = Object.entries(past.results).filter(([wager]) => wager !== "ante" && wager !== "raise");
  const notes = [
    el("bdi", `${capital(past.rules)} table`),
    past.discard && `gave up the ${cardName(past.discard)}`,
    `${past.decision} on ${brief(past.ante)}`,
    past.outcome !== "fold" && label(past.outcome).toLowerCase(),
    ...extras.map(([wager, net]) => `${WAGERS[/** @type {Api.Wager} */ (wager)].toLowerCase()} ${signed(net)}`),
    past.by_clock && "played by the clock",
    past.advice_shown && `${past.advice_shown} shown`,
  ];
  const when = dateAndTime(past.time);
  const content = [
    el(
      "span.entry-title",
      el("b", `${title} `),
      el("small", `${when} `),
      el(
        "small",
        notes.filter(Boolean).map((note, index) => [index > 0 && " · ", note]),
      ),
    ),
    el("span.entry-hands", cardRow(past.hand, "tiny"), el("small", " against "), cardRow(past.dealer, "tiny")),
    figure(past.net),
  ];
  return el(
    "li",
    past.started_again &&
      el("p.restart", `Started again after round ${past.round}, with ${money(past.started_again)} added.`),
    el("button.entry", { type: "button", onclick: () => attempt(() => replay(game, past.round)) }, content),
  );
}
