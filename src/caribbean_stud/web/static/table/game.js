// The live table: shows each scene from the server in turn.
import { attempt, get } from "../lib/api.js";
import { byId, el, fill, present } from "../lib/dom.js";
import { brief, briefFigure, capital } from "../lib/format.js";
import { MOVES } from "./buttons.js";
import { standingAt } from "./company.js";
import { Connection } from "./connection.js";
import { Draft } from "./draft.js";
import { Witness } from "./fairness/witness.js";
import { runClock } from "./felt/clock.js";
import { Felt } from "./felt/felt.js";
import { Procedure } from "./felt/procedure.js";
import { plateNotes, showScores } from "./felt/scoreboard.js";
import { Moves } from "./moves.js";
import { sitAgain } from "./seating.js";
import { Sitting } from "./sitting.js";
import { slip, talk } from "./talk.js";
import { stakesOf } from "./wagers.js";

/** @typedef {Api.Scene & {received: number}} TimedScene */

/** When any of this changes, the table is laid afresh. @param {Api.Scene} scene */
const setting = ({ table, you }) => [table.id, table.rules_id, table.tournament?.id, you.seat, you.watching].join();

/** What a seat's plate says that it is doing. @param {Api.Scene} scene @param {Api.ChairView} chair @param {Api.SeatView} [played] */
function activity({ table, you }, chair, played) {
  const awaited = table.waiting_for.includes(chair.seat);
  const isIn = standingAt(table, chair.seat)?.is_out === false;
  if (chair.bet) return `Ante ${brief(chair.bet.ante)}`;
  if (table.tournament?.secret_antes && isIn && !awaited && (you.bet || !chair.computer)) return "Secret ante";
  if (chair.sitting_out && !awaited) return "Sitting out";
  if (played?.net) return briefFigure(played.net);
  if (awaited) return played?.fee && !played.decision ? MOVES.exchange.done : `${capital(table.phase)}…`;
  if (table.tournament && played?.decision === "raise") return `Ante ${brief(played.bet.ante)}`;
  return [played?.declaration, played?.decision].map((move) => move && MOVES[move].done).find(Boolean);
}

export class Game extends EventTarget {
  /** @type {TimedScene[]} */
  queue = [];
  /** @type {Promise<void> | undefined} */
  showing;
  /** @type {TimedScene | undefined} */
  #latest;
  /** @type {TimedScene | undefined} */
  #shown;
  /** @type {{felt: Felt, procedure: Procedure, draft: Draft, wording: Api.Wording} | undefined} */
  #laid;
  /** Set while the player has no seat. @type {AbortController | undefined} */
  #standing;

  /** Fires "shown" each time a scene has been acted out. @param {string} player */
  constructor(player) {
    super();
    this.sitting = new Sitting(player);
    this.witness = new Witness(localStorage, player);
    this.moves = new Moves(this);
    this.connection = new Connection(player, {
      onNews: (news) => this.hear(news),
      onRefused(reason) {
        const gone = ["NoSessionError", "NotFoundError"].includes(reason);
        if (gone) location.reload();
        return gone;
      },
      onBreak: () => this.witness.lookedAway(),
    });
  }

  /** The newest scene, which may not be on the screen yet. */
  get latest() {
    return present(this.#latest);
  }

  /** The scene on the screen. */
  get scene() {
    return present(this.#shown);
  }

  /** All that is made afresh for each table. */
  get laid() {
    return present(this.#laid);
  }

  get hasStake() {
    return Boolean(this.scene.you.bet || (this.scene.you.play && this.scene.table.phase !== "betting"));
  }

  /** @param {import("./connection.js").News} news */
  hear(news) {
    if (news.type === "scene") this.receive(news);
    else if (news.type === "meter") this.receiveMeter(news.meter);
    else if (!this.#standing) {
      this.#standing = new AbortController();
      sitAgain(this, this.#standing.signal);
    }
  }

  /**
   * Takes a scene from a reply or from the socket; they may cross. Resolves once it is on the screen.
   * @param {Api.Scene} scene
   */
  receive(scene) {
    this.witness.see(scene);
    this.#standing?.abort();
    this.#standing = undefined;
    const [next, last] = [scene.table, this.#latest?.table];
    if (next.id !== last?.id || next.version >= last.version) {
      this.#latest = { ...scene, received: Date.now() };
      if (this.queue.at(-1)?.table.round?.id === next.round?.id) this.queue.pop();
      this.queue = [...this.queue.slice(-1), this.#latest];
      this.showing ??= this.showQueue().finally(() => (this.showing = undefined));
    }
    return this.showing;
  }

  /** @param {string} meter */
  receiveMeter(meter) {
    this.latest.meter = meter;
    if (!this.showing) this.#laid?.felt.showMeter(meter); // Mid-reveal, a drop would give the result away.
  }

  async showQueue() {
    while (this.queue.length) await attempt(() => this.show(present(this.queue.shift())));
  }

  /** @param {TimedScene} scene */
  async show(scene) {
    const { table } = scene;
    const arriving = !this.#shown || setting(scene) !== setting(this.#shown);
    if (arriving) await this.layTable(scene);
    const { felt } = this.laid;
    felt.motion.skipping = arriving;
    runClock(felt.clock, scene);
    this.moves.follow(scene);
    felt.occupy(
      table.tournament?.standings ?? table.chairs.map((each) => ({ ...each, is_computer: Boolean(each.computer) })),
    );
    if (table.round) await this.showRound(table.round, scene);
    this.#shown = scene;
    this.refresh();
    felt.showMeter(scene.meter);
    felt.motion.skipping = false;
    this.sitting.follow(scene, this.hasStake);
    this.dispatchEvent(new Event("shown"));
  }

  /** @param {Api.Scene} scene */
  async layTable({ table, you }) {
    const [rules, wording] = await Promise.all([get("/table/rules"), get("/table/wording")]);
    const felt = you.watching
      ? new Felt(byId("stage"), rules, wording.motto)
      : new Felt(byId("stage"), rules, wording.motto, you.seat, (wager) => this.moves.touch(wager));
    const procedure = new Procedure(felt, (lines) => fill(byId("talk"), slip(lines)));
    this.#laid = { felt, procedure, wording, draft: new Draft(rules) };
    if (!table.round && you.may_bet) this.#laid.draft.rebet();
  }

  /** @param {Api.RoundView} round @param {Api.Scene} scene */
  async showRound(round, { you: { play }, meter }) {
    const { felt, procedure, draft } = this.laid;
    if (round.id !== procedure.done.round) {
      fill(byId("talk"));
      draft.dealt(play && stakesOf(round.seats.find((seat) => seat.seat === play.seat)?.bet));
      if (round.phase === "deciding") felt.showMeter(meter);
      this.moves.lock();
    }
    const drawing = play?.drawn && !procedure.done.exchanged;
    if (drawing || !(play?.actions.length || procedure.done.settled)) this.moves.lock();
    await procedure.follow(round, play);
  }

  /** Everything that isn't the round itself: the next bets, the name plates, the dealer's words, the controls. */
  refresh() {
    const { felt, draft } = this.laid;
    for (let seat = 1; seat <= 7; seat++) this.showSeat(seat);
    showScores(felt, draft.rules, this.scene);
    if (this.scene.table.phase === "betting" && (this.scene.you.bet || draft.steps.length)) {
      felt.quieten();
      felt.dealer.clear();
    }
    const said = el("div", talk(this));
    if (!said.isEqualNode(byId("talk").firstChild)) fill(byId("talk"), said).scrollTop = 0;
    felt.node.dataset.move = this.scene.you.may_bet ? "bet" : (this.scene.you.play?.actions[0] ?? "wait");
    this.moves.offer();
  }

  /** @param {number} number */
  showSeat(number) {
    const { table, you } = this.scene;
    const { felt, draft } = this.laid;
    const place = felt.seat(number);
    const chair = table.chairs.find((each) => each.seat === number);
    const played = chair?.in_round ? table.round?.seats.find((each) => each.seat === number) : undefined;
    const mine = number === you.seat && you.may_bet;
    const bet = (number === you.seat && you.bet) || chair?.bet;
    const drafted = mine && (draft.steps.length > 0 || place.hasChips);
    if (bet || drafted || !played) {
      place.stake(mine ? draft.stakes : stakesOf(bet));
      place.hand.clear();
    }
    place.say(chair && activity(this.scene, chair, played), table.waiting_for.includes(number));
    fill(place.notes, plateNotes(table, number));
  }
}
