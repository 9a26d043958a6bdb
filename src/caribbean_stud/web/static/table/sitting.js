// This tab's sitting: its net and time played, which last through a reload.
import { get } from "../lib/api.js";
import { byId, el, fill, toast } from "../lib/dom.js";
import { figure, fromCents, label, money, signed, toCents } from "../lib/format.js";
import { load, save } from "../lib/preferences.js";

const RECENT = 8;

export function minutes(seconds) {
  const [hours, rest] = [Math.floor(seconds / 3600), new Date(seconds * 1000).toISOString().slice(14, 19)];
  return hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

export class Sitting {
  constructor(key) {
    this.key = `sitting ${key}`;
    this.kept = load(sessionStorage, this.key) ?? { seconds: 0, net: 0, first: null, counted: null, recent: [] };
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

  async follow({ table: { round }, you }, hasStake) {
    const { kept } = this;
    const settled = you.play?.net != null;
    kept.counted ??= settled ? round.id : 0; // A round that ended before this sitting isn't part of it.
    if (settled && round.id > kept.counted) this.count(round.id, you.play.hand.category, you.play.net);
    else if (kept.hadStake && !hasStake) await this.catchUp();
    kept.hadStake = hasStake;
    const result = ([category, net]) => el("li", figure(net), el("small", ` ${label(category)}`));
    fill(byId("recent"), kept.recent.map(result));
    fill(byId("balance"), money(you.balance));
    this.show();
  }

  count(round, category, net) {
    const { kept } = this;
    Object.assign(kept, { counted: round, first: kept.first ?? round, net: kept.net + toCents(net) });
    kept.recent = [[category, net], ...kept.recent].slice(0, RECENT);
  }

  /** The table has moved on past a round that this tab never saw end. */
  async catchUp() {
    const [{ round }] = await get("/history", { limit: 1 });
    if (round <= this.kept.counted) return;
    const { play } = await get(`/history/${round}`);
    this.count(round, play.hand.category, play.net);
    toast(`Your hand was finished while you were away: ${signed(play.net)}. It is in History.`);
  }

  show() {
    save(sessionStorage, this.key, this.kept);
    fill(byId("time"), minutes(this.kept.seconds));
    fill(byId("net"), figure(fromCents(this.kept.net)));
  }
}
