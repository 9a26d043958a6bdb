// This tab's sitting: its net and time played, which last through a reload.
import { get } from "../lib/api.js";
import { byId, el, fill, present, toast } from "../lib/dom.js";
import { figure, fromCents, label, money, signed, toCents } from "../lib/format.js";
import { load, save } from "../lib/preferences.js";

const RECENT = 8;

/** @param {number} seconds */
export function minutes(seconds) {
  const [hours, rest] = [Math.floor(seconds / 3600), new Date(seconds * 1000).toISOString().slice(14, 19)];
  return hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

/**
 * @typedef {object} Kept
 * @property {number} seconds
 * @property {number} net In cents.
 * @property {number | null} first
 * @property {number | null} counted The last round that is in `net`.
 * @property {[category: string, net: string][]} recent
 * @property {boolean} [hadStake]
 */

export class Sitting {
  /** @type {Kept} */
  kept = { seconds: 0, net: 0, first: null, counted: null, recent: [] };

  /** @param {string} key */
  constructor(key) {
    this.key = `sitting ${key}`;
    Object.assign(this.kept, load(sessionStorage, this.key));
    setInterval(() => {
      this.kept.seconds += Number(!document.hidden);
      this.show();
    }, 1000);
    this.show();
  }

  /** The first round of this sitting, if there has been one. */
  get since() {
    return this.kept.first;
  }

  /** @param {Api.Scene} scene @param {boolean} hasStake */
  async follow({ table: { round }, you }, hasStake) {
    const { kept } = this;
    const settled = round && you.play?.net ? round.id : 0;
    kept.counted ??= settled; // A round that ended before this sitting isn't part of it.
    if (you.play && settled > kept.counted) this.count(settled, you.play);
    else if (kept.hadStake && !hasStake) await this.catchUp();
    kept.hadStake = hasStake;
    const results = kept.recent.map(([category, net]) => el("li", figure(net), el("small", ` ${label(category)}`)));
    fill(byId("recent"), results);
    fill(byId("balance"), money(you.balance));
    this.show();
  }

  /** @param {number} round @param {Api.PlayView} play */
  count(round, play) {
    const [{ kept }, net] = [this, present(play.net)];
    Object.assign(kept, { counted: round, first: kept.first ?? round, net: kept.net + toCents(net) });
    kept.recent = [[play.hand.category, net], ...kept.recent.slice(0, RECENT - 1)];
  }

  /** The table has moved on past a round that this tab never saw end. */
  async catchUp() {
    const [{ round, net }] = await get("/history", { limit: 1 });
    if (round <= (this.kept.counted ?? 0)) return;
    const { play } = await get(`/history/${round}`);
    this.count(round, play);
    toast(`Your hand was finished while you were away: ${signed(net)}. It is in History.`);
  }

  show() {
    save(sessionStorage, this.key, this.kept);
    fill(byId("time"), minutes(this.kept.seconds));
    fill(byId("net"), figure(fromCents(this.kept.net)));
  }
}
