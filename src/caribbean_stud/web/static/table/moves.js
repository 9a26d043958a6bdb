// Sending what the player chooses.
import { adviceCard } from "../lib/advice.js";
import { attempt, post } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { announce, byId, el, present, toast } from "../lib/dom.js";
import { brief, capital, fromCents, money } from "../lib/format.js";
import { buttonsFor, isDeciding, MOVES, mayBet } from "./buttons.js";
import { Controls } from "./controls.js";
import { WAGERS } from "./seat.js";
import { SPOTS } from "./wagers.js";

/** @import { Draft } from "./draft.js" */

const DOUBLE_TAP = 300;

export class Moves {
  sending = false;
  warning = new AbortController();

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    const actions = /** @type {Api.Action[]} */ (Object.keys(MOVES));
    this.controls = new Controls(byId("controls"), {
      buttons: {
        ...Object.fromEntries(actions.map((action) => [action, () => this.act(action)])),
        undo: () => this.editDraft((draft) => draft.undo()),
        clear: () => this.editDraft((draft) => draft.clear()),
        rebet: () => this.editDraft((draft) => draft.rebet()),
        deal: () => this.bet(),
        hint: () => this.send(() => post("/table/hint")).then((scene) => scene && announce(byId("talk").textContent)),
        rejoin: () => this.rejoin(),
      },
      spot: (wager) => this.touch(wager),
      chip: (cents, add) => this.editDraft((draft) => draft.pick(cents, add)),
    });
  }

  lock() {
    this.controls.lock();
  }

  offer() {
    const { scene, laid } = this.game;
    if (!this.sending) this.controls.show(buttonsFor(scene, laid.draft), mayBet(scene) ? laid.draft : undefined);
  }

  /** A warning goes when its decision does, to the clock or to another tab. @param {Api.Scene} scene */
  follow(scene) {
    if (!isDeciding(scene)) this.warning.abort();
  }

  /** A spot that takes no bet before the deal stands for the move of its name. @param {Api.Wager} wager */
  touch(wager) {
    if (SPOTS[wager].key) this.editDraft((draft) => draft.add(wager));
    else this.controls.press(`[data-command="${wager}"]`);
  }

  /** @param {(draft: Draft) => unknown} change It may return why it can't be made. */
  editDraft(change) {
    const { game } = this;
    if (this.controls.locked || !mayBet(game.scene)) return;
    const { draft } = game.laid;
    const refusal = change(draft);
    if (typeof refusal === "string") toast(refusal);
    const staked = draft.wagers.filter((wager) => draft.stakes[wager]);
    announce(staked.map((wager) => `${WAGERS[wager]} ${brief(fromCents(draft.stakes[wager]))}`).join(", ") || "No bet");
    if (game.chair.sitting_out) this.rejoin();
    game.refresh();
  }

  rejoin() {
    return attempt(async () => this.game.receive(await post("/table/sit-out", { out: false })));
  }

  async startAgain() {
    const text = el("p", "Your balance goes back to where it began. Your history stays, and records this.");
    const agreed = await ask("Start again?", text, [
      ["Start again", true],
      ["Not now", false],
    ]);
    if (agreed) await this.send(() => post("/table/start-again"));
  }

  bet() {
    const { scene, laid, witness } = this.game;
    return this.send(
      () => post("/table/bet", { ...laid.draft.request, ...witness.bet(scene) }),
      (refusal) => (refusal.kind === "offline" ? witness.lookedAway() : witness.refused()),
    );
  }

  /** @param {Api.Action} action */
  async act(action) {
    const { table, you } = this.game.scene;
    const round = present(table.round).id;
    const scene = await this.send(() => post("/table/act", { round, action, warn: !you.play?.lesson }));
    const advice = scene?.you.play?.lesson?.advice;
    if (!(advice && this.game.latest.you.play?.actions.includes(action))) return;
    const warning = [
      el("p", `To ${action} gives up ${money(advice.cost)} on average.`),
      adviceCard(advice),
      scene.seconds_left !== null && el("p.muted", "The clock is still running."),
    ];
    /** @type {[string, Api.Action][]} */
    const answers = [
      [`${capital(advice.best)} instead`, /** @type {Api.Action} */ (advice.best)],
      [`${capital(action)} anyway`, action],
    ];
    this.warning = new AbortController();
    const answer = await ask("Are you sure?", warning, answers, this.warning.signal);
    if (answer) await this.send(() => post("/table/act", { round, action: answer }));
  }

  /** @param {() => Promise<Api.Scene>} request @param {(refusal: import("../lib/api.js").Refusal) => void} [onRefusal] */
  async send(request, onRefusal) {
    this.sending = true;
    this.lock();
    const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
    const scene = await attempt(request, onRefusal);
    await Promise.all([scene && this.game.receive(scene), pause]);
    this.sending = false;
    if (!this.game.showing) this.offer();
    return scene;
  }
}
