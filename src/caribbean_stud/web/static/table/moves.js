// Sending what the player chooses.
import { adviceCard } from "../lib/advice.js";
import { attempt, post } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { announce, byId, el, present, toast } from "../lib/dom.js";
import { brief, capital, fromCents, money, moveName } from "../lib/format.js";
import { openLatestResult } from "../panels/result.js";
import { buttonsFor, isDeciding, MOVES } from "./buttons.js";
import { chairOf } from "./company.js";
import { Controls } from "./controls.js";
import { WAGERS } from "./seat.js";
import { SPOTS } from "./wagers.js";

/** @import { Draft } from "./draft.js" */

const DOUBLE_TAP = 300;

export class Moves {
  sending = false;
  /** The card that the player has picked to give up. @type {string | undefined} */
  discard;
  warning = new AbortController();

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    const actions = /** @type {Api.Action[]} */ (Object.keys(MOVES));
    this.controls = new Controls(byId("controls"), {
      buttons: {
        ...Object.fromEntries(actions.map((action) => [action, () => this.act(action)])),
        exchange: () => this.exchange(),
        undo: () => this.editDraft((draft) => draft.undo()),
        clear: () => this.editDraft((draft) => draft.clear()),
        rebet: () => this.editDraft((draft) => draft.rebet()),
        deal: () => this.bet(),
        "take-back": () => this.takeBack(),
        hint: () => this.hint(),
        rejoin: () => this.rejoin(),
        result: () => attempt(() => openLatestResult(game)),
        rematch: () => this.rematch(),
        "end-tournament": () => this.send(() => post("/table/end-tournament")),
      },
      spot: (wager) => this.touch(wager),
      card: (index) => this.ownHand.packet[index]?.click(),
      chip: (cents, add) => this.editDraft((draft) => draft.pick(cents, add)),
    });
  }

  get ownHand() {
    return this.game.laid.felt.own.hand;
  }

  lock() {
    this.controls.lock();
  }

  offer() {
    const { scene, laid } = this.game;
    const mayExchange = scene.you.play?.actions.includes("exchange");
    this.ownHand.offer(mayExchange ? (code) => this.pick(code) : undefined, this.discard);
    if (!this.sending) this.controls.show(buttonsFor(scene, laid.draft), scene.you.may_bet ? laid.draft : undefined);
  }

  /** A warning goes when its decision does, to the clock or to another tab. @param {Api.Scene} scene */
  follow(scene) {
    if (!isDeciding(scene)) this.warning.abort();
    if (!scene.you.play?.actions.includes("exchange")) this.discard = undefined;
  }

  /** A spot that takes no bet before the deal stands for the move of its name. @param {Api.Wager} wager */
  touch(wager) {
    if (SPOTS[wager].key) this.editDraft((draft) => draft.add(wager));
    else this.controls.press(`[data-command="${wager}"]`);
  }

  /** @param {(draft: Draft) => unknown} change It may return why it can't be made. */
  editDraft(change) {
    const { game } = this;
    if (this.controls.locked || !game.scene.you.may_bet) return;
    const { draft } = game.laid;
    const refusal = change(draft);
    if (typeof refusal === "string") toast(refusal);
    const staked = draft.wagers.filter((wager) => draft.stakes[wager]);
    announce(staked.map((wager) => `${WAGERS[wager]} ${brief(fromCents(draft.stakes[wager]))}`).join(", ") || "No bet");
    if (chairOf(game.scene)?.sitting_out) this.rejoin();
    game.refresh();
  }

  /** @param {string} code */
  pick(code) {
    if (this.controls.locked) return;
    this.discard = code === this.discard ? undefined : code;
    this.game.refresh();
    announce(byId("talk").querySelector("p")?.textContent ?? "");
  }

  exchange() {
    if (this.discard) this.act(`exchange ${this.discard}`);
    else toast("First pick the card to give up: tap it, or press 1 to 5.");
  }

  async hint() {
    if (await this.send(() => this.game.connection.post("/table/hint"))) announce(byId("talk").textContent);
  }

  async takeBack() {
    const { connection, witness } = this.game;
    if (!(await this.send(() => connection.post("/table/take-back")))) return;
    witness.refused();
    announce("Your bet is back.");
  }

  rejoin() {
    return attempt(async () => this.game.receive(await this.game.connection.post("/table/sit-out", { out: false })));
  }

  async rematch() {
    if (!this.sending) await this.send(() => post("/table/rematch"));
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
    const { scene, laid, witness, connection } = this.game;
    return this.send(
      () => connection.post("/table/bet", { ...laid.draft.request, ...witness.bet(scene) }),
      () => witness.refused(),
    );
  }

  /** @param {string} move Such as "raise" or "exchange 3s". */
  async act(move) {
    const { table, you } = this.game.scene;
    const round = present(table.round).id;
    /** @param {string} chosen @param {boolean} warn */
    const make = (chosen, warn) => {
      const [action, card] = /** @type {[Api.Action, string?]} */ (chosen.split(" "));
      return this.send(() => this.game.connection.post("/table/act", { round, action, card, warn }));
    };
    const warned = you.play?.lesson?.open && you.play.lesson.first_choice;
    const scene = await make(move, !warned);
    const lesson = scene?.you.play?.lesson;
    if (!(scene && lesson?.open && isDeciding(this.game.latest))) return;
    const { advice } = lesson;
    const warning = [
      el("p", `To ${moveName(move)} gives up ${money(lesson.cost)} on average.`),
      adviceCard(advice),
      scene.seconds_left !== null && el("p.muted", "The clock is still running."),
    ];
    /** @type {[string, string][]} */
    const answers = [
      [`${capital(moveName(advice.best))} instead`, advice.best],
      [`${capital(moveName(move))} anyway`, move],
    ];
    this.warning = new AbortController();
    const answer = await ask("Are you sure?", warning, answers, this.warning.signal);
    if (answer) await make(answer, false);
  }

  /** @param {() => Promise<Api.Scene>} request @param {() => void} [onRefusal] */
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
