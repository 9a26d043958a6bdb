// This tab's sitting: its net and time played, which last through a reload.
import { attempt, get } from "../lib/api.js";
import { byId, el, fill, present, toast } from "../lib/dom.js";
import { figure, fromCents, label, money, signed, toCents } from "../lib/format.js";
import { load, save } from "../lib/preferences.js";
import { ownStanding, placeAmong } from "./company.js";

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
 * @property {string | null} [staked] The hash of a deck that was bet on, and not yet seen settled.
 */

export class Sitting {
  /** @type {Kept} */
  kept = { seconds: 0, net: 0, first: null, counted: null, recent: [] };

  /** @param {string} key */
  constructor(key) {
    this.key = `sitting ${key}`;
    this.stakeKey = `staked ${key}`;
    // A stake outlives its tab, so that the next one can say what became of it.
    Object.assign(this.kept, { staked: load(localStorage, this.stakeKey) }, load(sessionStorage, this.key));
    setInterval(() => {
      this.kept.seconds += Number(!document.hidden);
      this.showTime();
    }, 1000);
    this.show();
  }

  /** The first round of this sitting, if there has been one. */
  get since() {
    return this.kept.first;
  }

  /** @param {Api.Scene} scene @param {boolean} hasStake */
  follow(scene, hasStake) {
    const [{ tournament }, standing] = [scene.table, ownStanding(scene)];
    if (!tournament) this.reckon(scene, hasStake); // A tournament's chips are no part of a sitting's net.
    fill(byId("purse"), standing ? "Chips" : "Balance");
    fill(byId("balance"), money(scene.you.balance));
    fill(byId("place"), tournament && standing && placeAmong(tournament.standings, standing));
    present(byId("place").parentElement).hidden = !standing;
    present(byId("net").parentElement).hidden = Boolean(standing);
    this.show();
  }

  /** @param {Api.Scene} scene @param {boolean} hasStake */
  reckon({ table, you }, hasStake) {
    const [{ kept }, { round }] = [this, table];
    const settled = round && you.play?.net ? round.id : 0;
    kept.counted ??= settled; // A round that ended before this sitting isn't part of it.
    if (you.play && settled > kept.counted) this.count(settled, you.play);
    const { staked } = kept;
    kept.staked = hasStake ? (table.phase === "betting" ? table : present(round)).commitment : null;
    const seenSettled = settled && round?.commitment === staked;
    if (staked && staked !== kept.staked && !seenSettled) attempt(() => this.catchUp(staked));
    save(localStorage, this.stakeKey, kept.staked);
  }

  /** @param {number} round @param {Api.PlayView} play */
  count(round, play) {
    const [{ kept }, net] = [this, present(play.net)];
    Object.assign(kept, { counted: round, first: kept.first ?? round, net: kept.net + toCents(net) });
    kept.recent = [[play.hand.category, net], ...kept.recent.slice(0, RECENT - 1)];
  }

  /** The table has moved on past a bet that was never seen settled. It may have been returned. @param {string} staked */
  async catchUp(staked) {
    const [last] = await get("/history", { limit: 1 });
    if (!last || last.round <= (this.kept.counted ?? 0)) return;
    const { play, round } = await get(`/history/${last.round}`);
    if (round.commitment !== staked) return;
    this.count(round.id, play);
    toast(`Your hand was finished while you were away: ${signed(last.net)}. It is in History.`);
    this.show();
  }

  show() {
    const results = this.kept.recent.map(([hand, net]) => el("li", figure(net), el("small", ` ${label(hand)}`)));
    fill(byId("recent"), results);
    fill(byId("net"), figure(fromCents(this.kept.net)));
    this.showTime();
  }

  showTime() {
    save(sessionStorage, this.key, this.kept);
    fill(byId("time"), minutes(this.kept.seconds));
  }
}
