// The live table: shows each scene from the server in turn, and sends the player's moves.
import { adviceCard } from "../lib/advice.js";
import { attempt, get, post } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { announce, byId, el, fill, toast } from "../lib/dom.js";
import { brief, capital, fromCents, money } from "../lib/format.js";
import { runClock } from "./clock.js";
import { Controls } from "./controls.js";
import { Draft } from "./draft.js";
import { Felt } from "./felt.js";
import { Procedure, stakesOf } from "./procedure.js";
import { WAGERS } from "./seat.js";
import { slip, talk } from "./talk.js";

const DOUBLE_TAP = 300;
const DONE = { raise: "Raised", fold: "Folded", declare: "Declared", pass: "Passed" };

export class Game {
  queue = [];

  constructor(sitting, seeds) {
    Object.assign(this, { sitting, seeds });
    const edit = (change) => () => this.editDraft(change);
    this.controls = new Controls(byId("controls"), {
      ...Object.fromEntries(Object.keys(DONE).map((action) => [action, () => this.act(action)])),
      undo: edit((draft) => draft.undo()),
      clear: edit((draft) => draft.clear()),
      rebet: edit((draft) => draft.rebet()),
      spot: (wager) => this.touch(wager),
      chip: (cents, add) => {
        this.draft.chip = cents;
        if (add) this.touch("ante");
        else this.offerMoves();
      },
      deal: () => this.bet(),
      hint: () => this.send("/table/hint").then((scene) => scene && announce(byId("talk").textContent)),
      rejoin: () => this.send("/table/sit-out", { out: false }),
      again: () => this.send("/table/start-again"),
    });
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
    for (let seat = 1; seat <= 7; seat++)
      felt.seat(seat).occupy(
        seat,
        table.chairs.find((chair) => chair.seat === seat),
      );
    if (table.round) await this.showRound(scene);
    this.scene = scene;
    this.showSeats();
    felt.showMeter(scene.meter);
    felt.motion.skipping = false;
    this.sitting.follow(scene);
    this.offerMoves();
  }

  async layTable({ table, you }) {
    const rules = await get("/table/rules");
    this.felt = new Felt(byId("stage"), rules, you.seat, true);
    this.procedure = new Procedure(this.felt, (lines) => fill(byId("talk"), slip(lines)));
    this.draft = new Draft(rules);
    if (!you.play && !table.chairs.some((chair) => chair.seat === you.seat && chair.bet)) this.draft.rebet();
    for (const [wager, spot] of Object.entries(this.felt.own.spots)) spot.node.onclick = () => this.touch(wager);
  }

  async showRound({ table: { round }, you: { play }, meter }) {
    if (round.id !== this.procedure.done.round) {
      fill(byId("talk"));
      if (play) this.draft.placed(stakesOf(round.seats.find((seat) => seat.seat === play.seat).bet));
      if (play) this.seeds.dealt(round, play);
      if (round.phase === "deciding") this.felt.showMeter(meter);
      this.controls.lock();
    }
    if (!play?.actions.length && !this.procedure.done.settled) this.controls.lock();
    await this.procedure.follow(round, play);
  }

  showSeats() {
    const { table, you } = this.scene;
    for (let number = 1; number <= 7; number++) {
      const [place, waiting] = [this.felt.seat(number), table.waiting_for.includes(number)];
      const chair = table.chairs.find((each) => each.seat === number);
      const seat = table.round?.seats.find((each) => each.seat === number);
      const drafting = number === you.seat && this.mayBet && (this.draft.steps.length > 0 || !you.play);
      if (chair?.bet || drafting || !chair) {
        place.stake(drafting ? this.draft.stakes : stakesOf(chair?.bet ?? {}));
        place.hand.clear();
      } else if (number === you.seat && Object.values(place.spots).some((spot) => spot.cents) && this.mayBet) {
        place.stake({});
      }
      if (number === you.seat && (chair.bet || this.draft.steps.length) && table.phase === "betting") {
        this.felt.quieten();
        this.felt.dealer.clear();
      }
      if (chair?.bet) place.say(`Ante ${brief(chair.bet.ante)}`);
      else if (chair?.sitting_out) place.say("Sitting out");
      else if (chair && seat?.net) place.showNet(seat.net);
      else if (waiting) place.say(`${capital(table.phase)}…`, true);
      else place.say(chair && DONE[seat?.declaration === "declare" ? "declare" : seat?.decision]);
    }
  }

  get chair() {
    return this.scene.table.chairs.find((chair) => chair.seat === this.scene.you.seat);
  }

  get mayBet() {
    return this.scene.table.phase === "betting" && !this.chair.bet;
  }

  offerMoves() {
    const { table, you } = this.scene;
    const said = el("div", talk(this.scene, Boolean(this.chair.bet || (you.play && table.phase !== "betting"))));
    if (!said.isEqualNode(byId("talk").firstChild)) fill(byId("talk"), said);
    this.felt.node.dataset.move = this.mayBet ? "bet" : (you.play?.actions[0] ?? "wait");
    if (!this.sending) this.controls.show(this.buttons(), this.mayBet ? this.draft : null);
  }

  buttons() {
    const { table, you } = this.scene;
    const { draft } = this;
    if (this.mayBet) {
      const verb = table.chairs.length > 1 ? "Bet" : "Deal";
      const total = brief(fromCents(Object.values(draft.offer).reduce((sum, cents) => sum + cents)));
      return [
        ["undo", "Undo", "small", draft.steps.length > 0],
        ["clear", "Clear", "small", Object.values(draft.stakes).some(Boolean)],
        you.may_start_again ? ["again", "Start again", "small"] : ["rebet", "Rebet", "small"],
        ["deal", draft.steps.length ? verb : `${verb} ${total}`, "primary", draft.offer.ante > 0],
      ];
    }
    if (you.play?.actions.includes("raise")) {
      const stake = table.round.seats.find((seat) => seat.seat === you.seat).raise_stake;
      return [
        ["hint", "Hint", "small", !you.play.lesson],
        ["fold", "Fold", "danger"],
        ["raise", `Raise ${brief(stake)}`, "primary"],
      ];
    }
    if (this.chair.sitting_out && !you.play) return [["rejoin", "Deal me in next round", "primary"]];
    if (!you.play?.actions.length) return [["wait", "Waiting…", "", false]];
    return [
      ["pass", "Pass"],
      ["declare", "Declare bonus hand", "primary"],
    ];
  }

  touch(wager) {
    if (wager === "raise") this.controls.press('[data-command="raise"]');
    else if (!this.felt.own.spots[wager].node.hidden) this.editDraft((draft) => draft.add(wager));
  }

  editDraft(change) {
    if (this.controls.locked || !this.mayBet) return;
    const refusal = change(this.draft);
    if (refusal) toast(refusal);
    const stakes = Object.entries(this.draft.stakes).filter(([, cents]) => cents);
    announce(stakes.map(([wager, cents]) => `${WAGERS[wager]} ${brief(fromCents(cents))}`).join(", ") || "No bet");
    if (this.chair.sitting_out) attempt(async () => this.receive(await post("/table/sit-out", { out: false })));
    this.showSeats();
    this.offerMoves();
  }

  bet() {
    const { commitment } = this.scene.table;
    const refused = (error) => error.kind === "offline" || this.seeds.refused(commitment);
    return this.send("/table/bet", { ...this.draft.request, ...this.seeds.forBet(commitment) }, refused);
  }

  async send(path, body, onRefusal) {
    this.sending = true;
    this.controls.lock();
    const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
    const scene = await attempt(() => post(path, body), onRefusal);
    await Promise.all([scene && this.receive(scene), settled]);
    this.sending = false;
    if (!this.showing) this.offerMoves();
    return scene;
  }

  async act(action) {
    const round = this.scene.table.round.id;
    const scene = await this.send("/table/act", { round, action, warn: !this.scene.you.play.lesson });
    if (!scene?.you.play?.actions.includes(action)) return;
    const { advice } = scene.you.play.lesson;
    const warning = [el("p", `To ${action} gives up ${money(advice.cost)} on average.`), adviceCard(advice)];
    const answers = [
      [`${capital(advice.best)} instead`, advice.best],
      [`${capital(action)} anyway`, action],
    ];
    const answer = await ask("Are you sure?", warning, answers);
    if (answer) await this.send("/table/act", { round, action: answer });
  }
}
