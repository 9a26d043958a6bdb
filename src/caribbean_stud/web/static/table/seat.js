// One place at the table: its cards, betting spots and name plate.
import { chipStack } from "../lib/cards.js";
import { el, fill } from "../lib/dom.js";
import { brief, figure, fromCents, signed, toCents, trend } from "../lib/format.js";
import { HandSpot } from "./hand.js";

export const WAGERS = { ante: "Ante", raise: "Raise", jackpot: "Jackpot", bonus: "5+1 bonus" };

class Spot {
  cents = 0;

  constructor(wager, motion, playable) {
    Object.assign(this, { wager, motion, chips: el("span.spot-chips"), amount: el("span.spot-amount") });
    const attributes = playable ? { type: "button", "data-wager": wager } : { "data-wager": wager };
    const title = el("span.spot-title", WAGERS[wager]);
    this.node = el(playable ? "button.spot" : ".spot", attributes, title, this.chips, this.amount);
  }

  async stake(cents, from) {
    if (cents === this.cents && !this.amount.dataset.trend) return;
    const grew = cents > this.cents;
    this.cents = cents;
    this.node.classList.toggle("staked", cents > 0);
    delete this.amount.dataset.trend;
    fill(this.amount, cents > 0 && ` ${brief(fromCents(cents))}`);
    fill(this.chips, cents > 0 && chipStack(cents));
    if (!grew) return;
    this.motion.sound("chip");
    await this.motion.arrive(this.chips.firstChild, from);
  }

  /** A lost stake goes to the tray; winnings come from it and stand beside the stake. */
  async settle(net, tray) {
    this.amount.dataset.trend = trend(net);
    fill(this.amount, toCents(net) ? ` ${signed(net).replace(/\.00$/, "")}` : " Push");
    this.cents = 0;
    this.node.classList.remove("staked");
    // A jackpot bet is never returned, even when it wins.
    if (toCents(net) < 0 || this.wager === "jackpot") await this.motion.depart(this.chips.firstChild, tray);
    if (toCents(net) > 0) {
      this.motion.sound("chip");
      await this.motion.arrive(this.chips.appendChild(chipStack(toCents(net))), tray);
    }
  }
}

export class Seat {
  /** `place` runs from 0 to 6 across the screen. The viewer's own is 3. */
  constructor(place, motion, playable) {
    this.hand = new HandSpot(motion);
    this.spots = Object.fromEntries(Object.keys(WAGERS).map((wager) => [wager, new Spot(wager, motion, playable)]));
    this.name = el("bdi.seat-name");
    this.status = el("span.seat-status");
    this.plate = el(".plate", this.name, this.status);
    const spots = el(
      ".spots",
      Object.values(this.spots).map((spot) => spot.node),
    );
    const kind = place === 3 ? "own" : "other";
    this.node = el(`section.seat.${kind}`, { "data-place": place }, this.hand.node, spots, this.plate);
  }

  occupy(number, chair) {
    this.node.dataset.seat = number;
    this.node.classList.toggle("empty", !chair);
    this.node.setAttribute("aria-label", `Seat ${number}: ${chair?.name ?? "free"}`);
    fill(this.name, chair?.name ?? `Seat ${number}`);
  }

  say(status, waiting = false) {
    this.node.classList.toggle("waiting", waiting);
    fill(this.status, status);
  }

  showNet(net) {
    this.say(figure(net));
  }

  /** Sets every spot to these stakes, in cents. */
  stake(stakes) {
    return Promise.all(Object.entries(this.spots).map(([wager, spot]) => spot.stake(stakes[wager] ?? 0, this.plate)));
  }
}
