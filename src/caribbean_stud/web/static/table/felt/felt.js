// The table's furniture. It lays itself out to fit whatever holds it.
import { chip } from "../../art/chips.js";
import { el, fill, present } from "../../lib/dom.js";
import { money, toCents } from "../../lib/format.js";
import { paytable, terms } from "../paytable.js";
import { nameAmong, Seat } from "../seat.js";
import { spotsAt } from "../wagers.js";
import { eitherOf, HandSpot } from "./hand.js";
import { Motion } from "./motion.js";

let felts = 0;

/** @param {string} words */
function motto(words) {
  const node = el(".motto", { role: "img", "aria-label": words });
  const arc = `motto-arc-${felts++}`;
  node.innerHTML = `<svg viewBox="0 0 600 72"><path class="band" d="M8 4Q300 72 592 4l7 28Q300 102 1 32Z"/>
    <path id="${arc}" d="M3 24Q300 93 597 24" fill="none"/><text><textPath href="#${arc}" startOffset="50%"
    textLength="550"></textPath></text></svg>`;
  fill(present(node.querySelector("textPath")), words.toUpperCase());
  return node;
}

export class Felt {
  motion = new Motion();
  shownMeter = "";

  /**
   * @param {HTMLElement} holder
   * @param {Rules} rules
   * @param {string} words The motto.
   * @param {number} [ownSeat] None for someone who is only watching.
   * @param {(wager: Api.Wager) => void} [onTouch] Makes the viewer's spots buttons.
   */
  constructor(holder, rules, words, ownSeat, onTouch) {
    this.middleSeat = ownSeat ?? 4;
    this.dealer = new HandSpot(this.motion);
    this.places = Array.from(
      { length: 7 },
      (_, place) => new Seat(place, this.motion, spotsAt(rules), place === 3 ? onTouch : undefined),
    );
    this.own = this.places[3];
    this.board = el(".board");
    this.tray = el(".tray", [50000, 10000, 10000, 2500, 2500, 500, 500, 100].map(chip));
    this.machine = el(".machine");
    this.paytable = paytable(rules);
    this.meter = el("span.meter-value");
    this.verdict = el(".verdict");
    this.clock = el(".clock", { role: "timer", hidden: true });
    this.sign = rules.jackpot
      ? el(".sign.meter", el("span.sign-title", eitherOf("Progressive jackpot", "Jackpot")), this.meter)
      : el(".sign", el("span.sign-title", "Caribbean Stud"), el("bdi.sign-name", rules.name));
    this.node = el(
      ownSeat ? ".felt" : ".felt.watched",
      [this.tray, this.machine, this.paytable, this.sign, this.board, motto(words)],
      el(
        ".placard",
        el("span.logo", "Caribbean ", el("b", "Stud")),
        terms(rules).map((term) => el("span", term)),
      ),
      el("section.dealer", { "aria-label": "Dealer" }, this.dealer.node),
      this.places.map((place) => place.node),
      [this.verdict, this.clock],
    );
    this.node.classList.toggle("with-exchange", Boolean(rules.exchange_fee));
    fill(holder, this.node);
  }

  /** From left to right on this screen, where the seats' numbers wrap round. @param {Api.SeatView[]} seats */
  across(seats) {
    return this.places.flatMap((place) => seats.filter(({ seat }) => this.seat(seat) === place));
  }

  /** The table is turned to bring the viewer to the middle, so everyone keeps their neighbours. @param {number} number */
  seat(number) {
    return this.places[(number - this.middleSeat + 3 + 7) % 7];
  }

  /** @param {{seat: number, name: string, is_computer?: boolean}[]} chairs */
  occupy(chairs) {
    for (let number = 1; number <= 7; number++) {
      const chair = chairs.find((each) => each.seat === number);
      this.seat(number).occupy(number, chair && nameAmong(chairs, chair), chair?.is_computer);
    }
  }

  /** @param {string | null} amount */
  showMeter(amount) {
    if (!amount || amount === this.shownMeter) return;
    const grew = this.shownMeter && toCents(amount) > toCents(this.shownMeter);
    this.shownMeter = amount;
    fill(this.meter, money(amount));
    if (grew) this.motion.animate(this.meter, { filter: ["brightness(1.8)", "none"], scale: [1.06, 1] }, 600);
  }

  /** @param {Api.LineView} line */
  light(line) {
    const row = this.paytable.querySelector(`[data-hand="${line.row}"]`);
    for (const node of [row, row?.querySelector(`[data-wager="${line.wager}"]`)]) node?.classList.add("lit");
  }

  /** Takes down what was said about the last round. */
  quieten() {
    fill(this.verdict).className = "verdict";
    for (const node of this.paytable.querySelectorAll(".lit")) node.classList.remove("lit");
    this.node.classList.remove("jackpot-won");
  }

  sweep() {
    this.quieten();
    for (const hand of [this.dealer, ...this.places.map((place) => place.hand)]) hand.clear();
  }
}
