// The felt as the question has it, drawn and in words.
import { chip } from "../art/chips.js";
import { card, chipStack } from "../lib/cards.js";
import { el } from "../lib/dom.js";
import { brief, capital, cardName, cardNames, money, signed, toCents, trend } from "../lib/format.js";
import { paytable } from "../table/paytable.js";
import { WAGERS } from "../table/seat.js";

/** @type {Partial<Record<Api.Action, string>>} */
const STATUS = { fold: "Folded", declare: "Declared", pass: "Not declared" };
/** @type {Partial<Record<Api.Wager, string>>} */
const SHORT = { exchange: "Fee", bonus: "5+1" };
const TRAY = [50000, 10000, 10000, 2500, 2500, 500, 500, 100];

/** @param {Api.ShownSeat} seat */
export const status = (seat) => STATUS[seat.declaration ?? seat.decision ?? "raise"];
/** A player's own hand is the only one that is seen before it is played. @param {Api.ShownSeat} seat @param {Api.ShownSeat[]} seats */
export const title = (seat, seats) =>
  seats.length > 1 ? `Seat ${seat.number}` : seat.decision || !seat.hand.cards.length ? "Player" : "You";
/** @param {Api.ShownSeat} seat @param {(code: string) => string} name */
export const exchange = ({ exchanged, swap }, name = shortName) =>
  swap ? `Gave up ${name(swap.discard)} for ${name(swap.drawn)}` : exchanged && "Exchanged";
/** "10♥" @param {string} code */
export const shortName = ([rank, suit]) => `${rank.replace("T", "10")}${"♣♦♥♠"["cdhs".indexOf(suit)]}\ufe0e`;
/** @param {Api.ShownSeat} seat @returns {[Api.Wager, string | null][]} */
const wagers = ({ bet, fee, raised }) => [
  ["ante", bet.ante],
  ["exchange", fee],
  ["raise", raised],
  ["jackpot", bet.jackpot],
  ["bonus", bet.bonus],
];
/** @param {Api.ShownSeat} seat */
export const stakes = (seat) =>
  wagers(seat).flatMap(([name, stake]) => (stake && toCents(stake) ? [{ name, stake }] : []));
/** @param {Api.ShownHand} shown */
const spell = ({ cards }) => (cards.length ? cardNames(cards.join(" ")) : "cards face down");

/** @param {Api.ShownHand} shown */
function hand(shown) {
  const cards = Array.from({ length: 5 }, (_, index) => {
    const node = card(shown.cards[index]);
    node.classList.toggle("deciding", shown.cards[index] === shown.deciding);
    node.style.setProperty("--nth", String(index));
    return node;
  });
  const label = { role: "img", "aria-label": spell(shown) };
  return el(".hand", el(".hand-cards", label, cards), el(".hand-name", capital(shown.name ?? "")));
}

/** @param {Api.Wager} name @param {string | null} stake @param {string | undefined} net @param {boolean} isAsked */
function wager(name, stake, net, isAsked) {
  return el(
    `.wager.${isAsked ? "asked" : ""}`,
    { "data-wager": name },
    el(".wager-ring", { "aria-hidden": "true" }, stake && chipStack(toCents(stake))),
    el("span.wager-name", SHORT[name] ?? WAGERS[name]),
    el("b", stake && toCents(stake) ? brief(stake) : "–"),
    el(`span.wager-net.${net ? trend(net) : ""}`, net && (toCents(net) ? brief(signed(net)) : "Push")),
  );
}

/** @param {Api.ShownSeat} seat @param {Api.ShownSeat[]} seats @param {Api.Prompt | null} prompt */
function place(seat, seats, prompt) {
  const isAsked = prompt?.seat === seat.number;
  const news = [exchange(seat), seat.results.envy && `Envy ${brief(signed(seat.results.envy))}`].filter(Boolean);
  const placed = wagers(seat).filter(([name, stake]) => name === "raise" || (stake && toCents(stake)));
  return el(
    `section.place.${isAsked ? "asked" : ""}.${seat.decision === "fold" && !seat.hand.cards.length ? "folded" : ""}`,
    { "aria-label": title(seat, seats), "data-seat": seat.number },
    el("p.place-name", el("b", title(seat, seats)), status(seat) && el(`span.${seat.declaration ?? ""}`, status(seat))),
    hand(seat.hand),
    news.length > 0 && el("p.place-news", news.join(" · ")),
    el(
      ".wagers",
      placed.map(([name, stake]) => wager(name, stake, seat.results[name], isAsked && prompt?.wager === name)),
    ),
  );
}

/** @param {string} kind @param {string} heading @param {Child} figure */
const sign = (kind, heading, figure) => el(`.sign.${kind}`, el("span.sign-title", heading), figure);

/** @param {{ layout: Api.Layout, prompt: Api.Prompt | null }} question @param {boolean} isNew */
export function drawLayout({ layout: { rules, meter, dealer, seats, notices }, prompt }, isNew) {
  /** @param {string} sum */
  const amount = (sum) => el("span.meter-value", brief(sum));
  return el(
    `.felt.${seats.length > 1 ? "full" : "single"}.${isNew ? "fresh" : ""}`,
    el(".tray", { "aria-hidden": "true" }, TRAY.map(chip)),
    el(
      ".signs",
      meter && sign("meter", "Jackpot meter", amount(meter)),
      rules.max_payout && sign("cap", "Most a raise wins", amount(rules.max_payout)),
      el("span.logo", { "aria-hidden": "true" }, "Caribbean ", el("b", "Stud")),
    ),
    el("p.notices", notices.join(" ")),
    el("section.dealer", { "aria-label": "Dealer" }, el("p.place-name", el("b", "Dealer")), hand(dealer)),
    el(
      ".places",
      seats.map((seat) => place(seat, seats, prompt)),
    ),
    paytable(rules),
  );
}

/**
 * One sentence for each thing on the felt, so that a screen reader can be told only those that change.
 * @param {Api.Layout} layout
 */
export function describe({ rules, meter, dealer, seats }) {
  /** @param {Api.ShownSeat} seat */
  const about = (seat) => {
    const [who, placed] = [
      title(seat, seats),
      stakes(seat).map(({ name, stake }) => `${WAGERS[name]} ${brief(stake)}`),
    ];
    const cards = seat.hand.cards.length > 0 && `${who}: ${spell(seat.hand)}.`;
    const news = [placed.join(", "), exchange(seat, cardName), status(seat)];
    return [cards, ...news.map((each) => each && `${who}: ${each}.`)];
  };
  return [
    `The dealer shows ${spell(dealer)}.`,
    ...seats.flatMap(about),
    meter && `The jackpot meter is ${money(meter)}.`,
    rules.max_payout && `A raise wins ${money(rules.max_payout)} at most.`,
  ].filter((line) => typeof line === "string");
}
