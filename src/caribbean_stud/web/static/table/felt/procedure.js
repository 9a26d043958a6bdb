// Acts out a round on a felt, in the dealer's order, from wherever it had got to.
import { announce, el, fill, present } from "../../lib/dom.js";
import { cardName, cardNames, sentence, signed, toCents, trend } from "../../lib/format.js";
import { beforeExchange } from "../fairness/witness.js";
import { WAGERS } from "../seat.js";
import { stakesOf } from "../wagers.js";

/** @type {Record<Api.Outcome, string>} */
const VERDICTS = {
  no_qualify: "Dealer doesn't qualify",
  win: "You beat the dealer",
  push: "A tie",
  lose: "Dealer wins",
  fold: "You folded",
};

/** The wagers that the verdict speaks for. */
const MAIN_GAME = ["ante", "exchange", "raise"];

export class Procedure {
  /** @type {{round?: number, exchanged?: boolean, revealed?: boolean, settled?: boolean}} */
  done = {};

  /**
   * @param {import("./felt.js").Felt} felt
   * @param {(lines: Api.LineView[]) => unknown} onLines Hears of the viewer's wagers as each is settled.
   */
  constructor(felt, onLines) {
    this.felt = felt;
    this.motion = felt.motion;
    this.onLines = onLines;
  }

  /** @param {Api.RoundView} round @param {Api.PlayView | null} play */
  async follow(round, play) {
    if (this.done.round !== round.id) await this.deal(round, play);
    if (this.done.settled) return;
    if (play?.drawn && !this.done.exchanged) await this.exchange(play);
    await Promise.all(round.seats.map((seat) => this.decide(seat)));
    if (round.dealer && !this.done.revealed) await this.reveal(round.dealer, Boolean(round.dealer_qualifies));
    if (round.phase === "finished") await this.settle(round, play);
  }

  /** @param {Api.RoundView} round @param {Api.PlayView | null} play */
  async deal(round, play) {
    const { felt, motion } = this;
    this.done = { round: round.id };
    felt.sweep();
    const bets = new Map(felt.across(round.seats).map((seat) => [felt.seat(seat.seat), stakesOf(seat.bet)]));
    await Promise.all(felt.places.map((place) => place.stake(bets.get(place) ?? {})));
    for (const place of bets.keys()) {
      place.hand.deal(felt.machine);
      await motion.pause(Math.min(220, 660 / bets.size));
    }
    await felt.dealer.deal(felt.machine);
    const upcard = present(round.upcard);
    await felt.dealer.turn(upcard);
    if (play) {
      const [cards, named] = [beforeExchange(play.hand.arranged, play), play.drawn ? undefined : play.hand];
      await felt.seat(play.seat).hand.turn(cards, named);
      announce(`You hold ${cardNames(cards)}${named ? `: ${named.name}` : ""}.`);
    }
    announce(`The dealer shows the ${cardName(upcard)}.`);
  }

  /** @param {Api.PlayView} play */
  async exchange(play) {
    this.done.exchanged = true;
    const [{ hand }, discard, drawn] = [this.felt.seat(play.seat), present(play.discard), present(play.drawn)];
    hand.offer();
    await hand.replace(discard, this.felt.machine);
    await hand.turn(hand.packet.map((card) => card.dataset.card || drawn).join(" "));
    await this.motion.pause(600);
    await hand.turn(play.hand.arranged, play.hand);
    announce(`You gave up the ${cardName(discard)}, and drew the ${cardName(drawn)}: ${play.hand.name}.`);
  }

  /** @param {Api.SeatView} seat */
  async decide(seat) {
    const place = this.felt.seat(seat.seat);
    place.hand.node.classList.toggle("folded", seat.decision === "fold");
    if (seat.decision === "raise") await place.spots.get("raise")?.stake(toCents(seat.raise_stake), place.plate);
  }

  /** @param {Api.NamedHand} dealer @param {boolean} qualifies */
  async reveal(dealer, qualifies) {
    this.done.revealed = true;
    this.motion.sound("card");
    await this.felt.dealer.turn(dealer.cards, dealer, 170);
    const verdict = qualifies ? "Dealer qualifies" : VERDICTS.no_qualify;
    fill(this.felt.verdict, verdict);
    announce(`The dealer has ${cardNames(dealer.cards)}: ${dealer.name}. ${verdict}.`);
    await this.motion.pause(550);
  }

  /** @param {Api.RoundView} round @param {Api.PlayView | null} play */
  async settle(round, play) {
    this.done.settled = true;
    // Neighbours are paid in turn, but overlapping, so that a full table takes little longer than an empty one.
    const paying = [];
    for (const seat of this.felt.across(round.seats).toReversed()) {
      const place = this.felt.seat(seat.seat);
      if (seat.seat === play?.seat) {
        await this.payViewer(place, play);
        place.showNet(present(seat.net));
      } else {
        paying.push(this.payNeighbour(place, seat));
        await this.motion.pause(140);
      }
    }
    await Promise.all(paying);
    if (play) this.conclude(play);
  }

  /** @param {import("../seat.js").Seat} place @param {Api.SeatView} seat */
  async payNeighbour(place, seat) {
    if (seat.hand) await place.hand.turn(seat.hand.arranged, seat.hand, 20);
    const results = Object.entries(seat.results ?? {});
    await Promise.all(results.map(([wager, net]) => place.spots.get(wager)?.settle(net, this.felt.tray)));
    place.showNet(present(seat.net));
  }

  /** @param {import("../seat.js").Seat} place @param {Api.PlayView} play */
  async payViewer(place, play) {
    if (play.by_clock) announce("Time ran out, so the table acted for you.");
    const [mine, dealers] = play.deciding_cards ?? [];
    place.hand.mark(mine);
    this.felt.dealer.mark(dealers);
    for (const [index, line] of play.lines.entries()) {
      this.felt.light(line);
      this.onLines(play.lines.slice(0, index + 1));
      announce(`${WAGERS[line.wager]}, ${signed(line.net)}. ${sentence(line.reason)}`);
      await place.spots.get(line.wager)?.settle(line.net, this.felt.tray);
    }
  }

  /** Only a round that nets a gain is celebrated, whatever single wagers won. @param {Api.PlayView} play */
  conclude(play) {
    const { felt } = this;
    const net = present(play.net);
    const gained = trend(net) === "up";
    const sideBets = play.lines.filter((line) => !MAIN_GAME.includes(line.wager));
    const jackpot = gained && sideBets.some((line) => line.wager === "jackpot" && line.row);
    const bySideBet = gained && !play.lines.some((line) => line.wager === "ante" && trend(line.net) === "up");
    const verdict = jackpot ? "Jackpot!" : `${bySideBet ? "Side bet wins" : VERDICTS[present(play.outcome)]}.`;
    const headline = sideBets.length ? `${verdict} Net` : verdict.slice(0, -1);
    fill(felt.verdict, headline, " ", el("b", signed(net))).classList.toggle("celebrated", gained);
    felt.node.classList.toggle("jackpot-won", jackpot);
    announce(`${verdict} Your net is ${signed(net)}.`);
    if (!gained) return;
    this.motion.sound(jackpot ? "jackpot" : "win");
    this.motion.animate(felt.verdict, { scale: [0.7, 1.08, 1] }, 450);
  }
}
