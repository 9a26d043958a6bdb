// This tab's sitting: its net and time played, which last through a reload.
import { byId, el, fill } from "../lib/dom.js";
import { figure, fromCents, label, money, toCents } from "../lib/format.js";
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

  follow({ table: { round }, you }) {
    const { kept } = this;
    const settled = you.play?.net != null;
    kept.counted ??= settled ? round.id : 0; // A round that ended before this sitting isn't part of it.
    if (settled && round.id > kept.counted) {
      Object.assign(kept, { counted: round.id, first: kept.first ?? round.id, net: kept.net + toCents(you.play.net) });
      kept.recent = [[you.play.hand.category, you.play.net], ...kept.recent].slice(0, RECENT);
    }
    const result = ([category, net]) => el("li", figure(net), el("small", ` ${label(category)}`));
    fill(byId("recent"), kept.recent.map(result));
    fill(byId("balance"), money(you.balance));
    this.show();
  }

  show() {
    save(sessionStorage, this.key, this.kept);
    fill(byId("time"), minutes(this.kept.seconds));
    fill(byId("net"), figure(fromCents(this.kept.net)));
  }
}
