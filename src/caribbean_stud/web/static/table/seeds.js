// The browser's own record of each bet: the hash that it saw, the seed that it sent and the cards that it got.
import { load, save } from "../lib/preferences.js";
import { hex } from "./sha256.js";

const KEPT = 500;

export class Seeds {
  /** A seed that the player typed. Without one, each bet gets a fresh random one. */
  typed = "";

  constructor(key) {
    this.key = `seeds ${key}`;
  }

  get kept() {
    return load(localStorage, this.key) ?? [];
  }

  /** A second try at one bet, from any tab, keeps the first seed: the server may already have it. */
  forBet(commitment) {
    let entry = this.kept.find((each) => each.commitment === commitment);
    if (!entry) {
      entry = { commitment, seed: this.typed || hex(crypto.getRandomValues(new Uint8Array(16))) };
      save(localStorage, this.key, [...this.kept.slice(1 - KEPT), entry]);
    }
    return { commitment, seed: entry.seed };
  }

  /** Forgets a bet that the server refused. */
  refused(commitment) {
    save(
      localStorage,
      this.key,
      this.kept.filter((each) => each.round || each.commitment !== commitment),
    );
  }

  dealt(round, play) {
    const { kept } = this;
    const entry = kept.findLast((each) => !each.round && each.commitment === round.commitment);
    if (!entry) return;
    Object.assign(entry, { round: round.id, hand: play.hand.cards, upcard: round.upcard });
    save(localStorage, this.key, kept);
  }

  find(round, commitment) {
    return this.kept.find((each) => each.round === round) ?? this.kept.find((each) => each.commitment === commitment);
  }
}
