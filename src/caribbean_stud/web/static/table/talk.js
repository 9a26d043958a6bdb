// What the dealer and the coach say beneath the felt.
import { adviceCard } from "../lib/advice.js";
import { button, el, present } from "../lib/dom.js";
import { brief, capital, cardName, figure, money, moveName } from "../lib/format.js";
import { isDeciding } from "./buttons.js";
import { chairOf, isCompeting, isHost, outcome, progress } from "./company.js";
import { nameAmong, WAGERS } from "./seat.js";

/** @import { Game } from "./game.js" */

/** @param {Api.LineView[]} lines */
export function slip(lines) {
  /** @param {Api.LineView} line */
  const row = (line) =>
    el(
      "tr",
      el("th", { scope: "row" }, WAGERS[line.wager]),
      el("td", figure(line.net)),
      el("td", capital(line.reason)),
    );
  return el("table.slip", el("tbody", lines.map(row)));
}

/** What there is to say once a round is over, beyond its wagers. @param {Api.PlayView} play */
export function remarks({ by_clock: byClock, lesson }) {
  const advice = lesson?.mistaken && lesson.advice;
  return [
    byClock && el("p.remark", "Time ran out, so the table acted for you. "),
    advice &&
      el(
        "p.remark.coach",
        el("b", `Coach: better to ${moveName(advice.best)}, by ${money(lesson.cost)}. `),
        advice.why,
      ),
  ];
}

/** @param {string} headline @param {Child} detail */
const prompt = (headline, detail) => el("p.prompt", el("strong", headline), " ", detail);

/** A word on why the player may not be betting, with the way back. @param {Game} game */
function notice({ scene, moves }) {
  const { table, you } = scene;
  /** @param {string} text @param {string} [label] @param {() => unknown} [onclick] */
  const offer = (text, label, onclick) =>
    el("p.offer-line", text, " ", label && onclick && button(label, onclick, "small"));
  if (table.tournament?.secret_antes) return offer("Last hand: antes are secret until the deal.");
  if (you.may_start_again)
    return offer(`You have ${money(you.balance)} left.`, "Start again", () => moves.startAgain());
  if (!you.covers_a_bet) return offer("Your balance doesn't cover this table's lowest ante and its raise.");
  return chairOf(scene)?.sitting_out && offer("You are sitting out.", "Deal me in", () => moves.rejoin());
}

/** For someone with no more hands to play in it. @param {Api.Scene} scene @param {Api.TournamentView} tournament */
function fromTheRail(scene, tournament) {
  const { you } = scene;
  if (tournament.is_over) {
    const next = !isHost(scene) && "The host can start a rematch, for everyone here.";
    return prompt(outcome(tournament.standings, you.watching ? null : you.seat), next);
  }
  const headline = you.watching ? "A tournament is under way." : "You are out of this tournament.";
  return prompt(headline, `${progress(tournament)}. Stay to watch, and you are in the next one.`);
}

/** @param {Game} game */
export function talk(game) {
  const { table, you } = game.scene;
  const { play } = you;
  if (play && isDeciding(game.scene)) {
    const [{ discard }, { wording }] = [game.moves, game.laid];
    const advice = play.lesson?.open && adviceCard(play.lesson.advice);
    if (discard) {
      const fee = brief(present(play.exchange_fee));
      return [prompt(`Give up the ${cardName(discard)}?`, `Exchange costs ${fee}, whatever comes.`), advice];
    }
    const drew = play.drawn && `You drew the ${cardName(play.drawn)}. `;
    const exchange = play.actions.includes("exchange") && " Or tap a card to exchange it first.";
    return advice || prompt(`${capital(play.hand.name)}.`, [drew, wording.choice, exchange]);
  }
  if (play?.actions.length) {
    return prompt("The dealer won't look at your cards.", "A jackpot hand is paid only if you declare it.");
  }
  if (table.tournament && !isCompeting(game.scene)) {
    return [fromTheRail(game.scene, table.tournament), play && [remarks(play), slip(play.lines)]];
  }
  if (game.hasStake) {
    const awaited = table.chairs.filter((chair) => table.waiting_for.includes(chair.seat));
    const names = awaited.map((chair, index) => [index > 0 && ", ", el("bdi", nameAmong(table.chairs, chair))]);
    return prompt("Waiting for", names);
  }
  if (!you.may_bet) return prompt("A round is being played.", "You can bet on the next one.");
  if (play) return [notice(game), remarks(play), slip(play.lines)];
  return notice(game) || prompt("Place your bets.", "Pick a chip and tap the ante box, or just deal.");
}
