// What the player can do now, and sending what they choose.
import { adviceCard } from "../lib/advice.js";
import { attempt, get, post } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { announce, byId, el, toast } from "../lib/dom.js";
import { brief, capital, fromCents, money } from "../lib/format.js";
import { Controls } from "./controls.js";
import { WAGERS } from "./seat.js";

const DOUBLE_TAP = 300;

function buttons({ scene: { table, you }, draft, chair, mayBet }) {
  if (mayBet) {
    const verb = table.chairs.length > 1 ? "Bet" : "Deal";
    const total = brief(fromCents(Object.values(draft.offer).reduce((sum, cents) => sum + cents)));
    return [
      ["undo", "Undo", "small", draft.steps.length > 0],
      ["clear", "Clear", "small", Object.values(draft.stakes).some(Boolean)],
      ["rebet", "Rebet", "small"],
      ["deal", draft.steps.length ? verb : `${verb} ${total}`, "primary", draft.offer.ante > 0 && you.covers_a_bet],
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
  if (you.play?.actions.includes("declare")) {
    return [
      ["pass", "Pass"],
      ["declare", "Declare bonus hand", "primary"],
    ];
  }
  return [chair.sitting_out ? ["rejoin", "Deal me in next round", "primary"] : ["wait", "Waiting…", "", false]];
}

export class Moves {
  constructor(game) {
    this.game = game;
    const edit = (change) => () => this.editDraft(change);
    this.controls = new Controls(byId("controls"), {
      ...Object.fromEntries(["raise", "fold", "declare", "pass"].map((action) => [action, () => this.act(action)])),
      undo: edit((draft) => draft.undo()),
      clear: edit((draft) => draft.clear()),
      rebet: edit((draft) => draft.rebet()),
      spot: (wager) => this.touch(wager),
      chip: (cents, add) => this.editDraft((draft) => draft.pick(cents, add)),
      deal: () => this.bet(),
      hint: () => this.send("/table/hint").then((scene) => scene && announce(byId("talk").textContent)),
      rejoin: () => this.rejoin(),
    });
  }

  lock() {
    this.controls.lock();
  }

  offer() {
    if (!this.sending) this.controls.show(buttons(this.game), this.game.mayBet ? this.game.draft : null);
  }

  /** A warning goes when its decision does, to the clock or to another tab. */
  follow({ you }) {
    if (!you.play?.actions.includes("raise")) this.warning?.abort();
  }

  touch(wager) {
    if (wager === "raise") this.controls.press('[data-command="raise"]');
    else if (!this.game.felt.own.spots[wager].node.hidden) this.editDraft((draft) => draft.add(wager));
  }

  editDraft(change) {
    const { game } = this;
    if (this.controls.locked || !game.mayBet) return;
    const refusal = change(game.draft);
    if (refusal) toast(refusal);
    const stakes = Object.entries(game.draft.stakes).filter(([, cents]) => cents);
    announce(stakes.map(([wager, cents]) => `${WAGERS[wager]} ${brief(fromCents(cents))}`).join(", ") || "No bet");
    if (game.chair.sitting_out) this.rejoin();
    game.refresh();
  }

  rejoin() {
    return attempt(async () => this.game.receive(await post("/table/sit-out", { out: false })));
  }

  async startAgain() {
    const text = el("p", "Your balance goes back to where it began. Your history stays, and records this.");
    const answers = [
      ["Start again", true],
      ["Not now", false],
    ];
    if (await ask("Start again?", text, answers)) await this.send("/table/start-again");
  }

  bet() {
    const { scene, draft, seeds } = this.game;
    const { commitment } = scene.table;
    return this.send("/table/bet", { ...draft.request, ...seeds.forBet(commitment) }, () => seeds.refused(commitment));
  }

  async act(action) {
    const { table, you } = this.game.scene;
    const round = table.round.id;
    const scene = await this.send("/table/act", { round, action, warn: !you.play.lesson });
    if (!(scene && this.game.latest.you.play?.actions.includes(action))) return;
    const { advice } = scene.you.play.lesson;
    const warning = [
      el("p", `To ${action} gives up ${money(advice.cost)} on average.`),
      adviceCard(advice),
      scene.seconds_left !== null && el("p.muted", "The clock is still running."),
    ];
    const answers = [
      [`${capital(advice.best)} instead`, advice.best],
      [`${capital(action)} anyway`, action],
    ];
    this.warning = new AbortController();
    const answer = await ask("Are you sure?", warning, answers, this.warning.signal);
    if (answer) await this.send("/table/act", { round, action: answer });
  }

  async send(path, body, onRefusal) {
    this.sending = true;
    this.lock();
    const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
    const scene = await attempt(
      () => post(path, body),
      (error) => error.kind === "offline" || this.lookAgain(onRefusal),
    );
    await Promise.all([scene && this.game.receive(scene), pause]);
    this.sending = false;
    if (!this.game.showing) this.offer();
    return scene;
  }

  /** A refusal may mean that another tab has changed the player or the rehearsal. */
  lookAgain(onRefusal) {
    onRefusal?.();
    attempt(async () => (await get("/me")).id === this.game.me.id || location.reload());
  }
}
