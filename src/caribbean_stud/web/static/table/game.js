// The live table: shows each scene from the server in turn.
import { attempt, get } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { brief, capital } from "../lib/format.js";
import { runClock } from "./clock.js";
import { Draft } from "./draft.js";
import { Felt } from "./felt.js";
import { Moves } from "./moves.js";
import { Procedure, stakesOf } from "./procedure.js";
import { slip, talk } from "./talk.js";

const DONE = { raise: "Raised", fold: "Folded", declare: "Declared" };

export class Game extends EventTarget {
  queue = [];

  /** Fires "shown" each time a scene has been acted out. */
  constructor(me, sitting, seeds) {
    super();
    Object.assign(this, { me, sitting, seeds, moves: new Moves(this) });
  }

  get chair() {
    return this.scene.table.chairs.find((chair) => chair.seat === this.scene.you.seat);
  }

  get mayBet() {
    return this.scene.table.phase === "betting" && !this.chair.bet;
  }

  get hasStake() {
    return Boolean(this.chair.bet || (this.scene.you.play && this.scene.table.phase !== "betting"));
  }

  /** Takes a scene from a reply or from the socket; they may cross. Resolves once it is on the screen. */
  receive(scene) {
    const [next, last] = [scene.table, this.latest?.table];
    if (next.id !== last?.id || next.version >= last.version) {
      this.latest = { ...scene, received: Date.now() };
      if (this.queue.at(-1)?.table.round?.id === next.round?.id) this.queue.pop();
      this.queue = [...this.queue.slice(-1), this.latest];
      this.showing ??= this.showQueue().finally(() => (this.showing = null));
    }
    return this.showing;
  }

  receiveMeter(meter) {
    if (this.latest) this.latest.meter = meter;
    if (!this.showing) this.felt?.showMeter(meter); // Mid-reveal, a drop would give the result away.
  }

  async showQueue() {
    while (this.queue.length) await attempt(() => this.show(this.queue.shift()));
  }

  async show(scene) {
    const { table, you } = scene;
    const arriving = table.id !== this.scene?.table.id || you.seat !== this.scene.you.seat;
    if (arriving) await this.layTable(scene);
    const { felt } = this;
    felt.motion.skipping = arriving;
    runClock(felt.clock, scene);
    this.moves.follow(scene);
    felt.occupy(table.chairs);
    if (table.round) await this.showRound(scene);
    this.scene = scene;
    this.refresh();
    felt.showMeter(scene.meter);
    felt.motion.skipping = false;
    await this.sitting.follow(scene, this.hasStake);
    this.dispatchEvent(new Event("shown"));
  }

  async layTable({ table, you }) {
    const rules = await get("/table/rules");
    this.felt = new Felt(byId("stage"), rules, you.seat, true);
    this.procedure = new Procedure(this.felt, (lines) => fill(byId("talk"), slip(lines)));
    this.draft = new Draft(rules);
    if (!table.round) this.draft.rebet();
    for (const [wager, spot] of Object.entries(this.felt.own.spots)) spot.node.onclick = () => this.moves.touch(wager);
  }

  async showRound({ table: { round }, you: { play }, meter }) {
    if (round.id !== this.procedure.done.round) {
      fill(byId("talk"));
      this.draft.dealt(play && stakesOf(round.seats.find((seat) => seat.seat === play.seat).bet));
      if (play) this.seeds.dealt(round, play);
      if (round.phase === "deciding") this.felt.showMeter(meter);
      this.moves.lock();
    }
    if (!play?.actions.length && !this.procedure.done.settled) this.moves.lock();
    await this.procedure.follow(round, play);
  }

  /** Everything that isn't the round itself: the next bets, the name plates, the dealer's words, the controls. */
  refresh() {
    for (let seat = 1; seat <= 7; seat++) this.showSeat(seat);
    if (this.scene.table.phase === "betting" && (this.chair.bet || this.draft.steps.length)) {
      this.felt.quieten();
      this.felt.dealer.clear();
    }
    const said = el("div", talk(this));
    if (!said.isEqualNode(byId("talk").firstChild)) fill(byId("talk"), said).scrollTop = 0;
    this.felt.node.dataset.move = this.mayBet ? "bet" : (this.scene.you.play?.actions[0] ?? "wait");
    this.moves.offer();
  }

  showSeat(number) {
    const { table, you } = this.scene;
    const place = this.felt.seat(number);
    const chair = table.chairs.find((each) => each.seat === number);
    const played = chair?.in_round && table.round.seats.find((each) => each.seat === number);
    const mine = number === you.seat && this.mayBet;
    const drafted = mine && (this.draft.steps.length > 0 || Object.values(place.spots).some((spot) => spot.cents));
    if (chair?.bet || drafted || !played) {
      place.stake(mine ? this.draft.stakes : stakesOf(chair?.bet ?? {}));
      place.hand.clear();
    }
    if (chair?.bet) place.say(`Ante ${brief(chair.bet.ante)}`);
    else if (chair?.sitting_out) place.say("Sitting out");
    else if (played?.net) place.showNet(played.net);
    else if (table.waiting_for.includes(number)) place.say(`${capital(table.phase)}…`, true);
    else place.say(DONE[played?.declaration] ?? DONE[played?.decision]);
  }
}
