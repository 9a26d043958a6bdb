// The hand calculator. Cards are picked from the deck or typed, and only the server reads what is typed.
import { post } from "../lib/api.js";
import { card } from "../lib/cards.js";
import { announce, button, el, fill, toast } from "../lib/dom.js";
import { capital, cardName } from "../lib/format.js";
import { USUAL_ANTE } from "./draft.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { box, line, more, only, pending, rove, section, showNeeded } from "./pieces.js";
import { isRank, verdict } from "./verdict.js";

/** @import { Draft } from "./draft.js" */

/** @typedef {keyof typeof PLACES} Place */

const RANKS = [..."AKQJT98765432"];
const PLACES = {
  hand: { title: "Your hand", tag: "You", most: 5, example: "As Kd Jh 8c 3s" },
  dealer: { title: "Dealer's known cards", tag: "Dealer", most: 5, example: "Upcard first" },
  seen: { title: "Others seen", tag: "Seen", most: 42, example: "Out of play" },
  discarded: { title: "Card given up", tag: "Discard", most: 1, example: "After an exchange" },
};
const IN_HOLE = ["None", "One", "Two", "Three", "Four"].map((count, index) => [String(index), count]);

/** @param {string} code */
const face = (code) => (isRank(code) ? el("span.slot.rank", code) : card(code));

/** @param {Draft} draft */
export function calculator(draft) {
  const form = new Form("hand", { hand: "As Kd Jh 8c 3s", dealer: "8d", seen: "", ante: USUAL_ANTE });
  const places = /** @type {Place[]} */ (Object.keys(PLACES));
  /** @type {Record<Place, string[]>} */
  const cards = { hand: [], dealer: [], seen: [], discarded: [] };
  /** @param {string} code */
  const placeOf = (code) => places.find((place) => cards[place].includes(code));
  /** @type {Place} */
  let active = "hand";
  const typed = () => ({
    hand: form.typed("hand"),
    dealer: form.typed("dealer"),
    seen: form.typed("seen"),
    discarded: draft.has("exchange") ? form.typed("discarded") : "",
  });
  /** The text that `cards` stands for. */
  let known = "";
  let picking = Promise.resolve();

  /** @param {Pick<Api.Calculation, Place>} read @param {ReturnType<typeof typed>} [text] */
  function learn(read, text = typed()) {
    for (const place of places) cards[place] = read[place];
    known = JSON.stringify(text);
  }

  /** Has the server read what is typed, whatever is wrong with the other fields. False if it can't be read. */
  async function catchUp() {
    while (known !== JSON.stringify(typed())) {
      const text = typed();
      const read = await form.submit(() => post("/lab/hand", text));
      if (!read) return false;
      learn(read, text);
    }
    return true;
  }

  /** Picks take turns, so quick ones keep their order. @param {string} code */
  function queuePick(code) {
    picking = picking.then(() => pick(code));
  }

  /** @param {Place} place */
  function aim(place) {
    active = place;
    draw();
  }

  /** @param {string} code */
  async function pick(code) {
    if (!(await catchUp())) return;
    const from = placeOf(code);
    if (!from && active === "hand" && cards.hand.length === 5) active = "dealer";
    const place = from ?? active;
    const { title, most } = PLACES[place];
    if (cards[place].some(isRank)) return toast(`${title}: these are ranks alone. Type the rest, or clear them first.`);
    if (!from && cards[place].length === most) return toast(`${title}: there is no room. Take a card back first.`);
    cards[place] = from ? cards[place].filter((each) => each !== code) : [...cards[place], code];
    form.set({ [place]: from ? cards[place].join(" ") : `${form.typed(place).trim()} ${code}`.trim() });
    learn(cards);
    announce(`${capital(cardName(code))} ${from ? "taken from" : "added to"} ${title.toLowerCase()}.`);
    aim(place === "hand" && cards.hand.length === 5 ? "dealer" : place);
    refresh();
  }

  /** Gives a card up, and waits for the one that is drawn. @param {string} code */
  function exchange(code) {
    const hand = cards.hand.filter((each) => each !== code);
    form.set({ hand: hand.join(" "), discarded: code });
    learn({ ...cards, hand, discarded: [code] });
    aim("hand");
    deck.find((each) => each.tabIndex === 0)?.focus();
    refresh();
  }

  function clear() {
    form.set({ hand: "", dealer: "", seen: "", discarded: "" });
    learn({ hand: [], dealer: [], seen: [], discarded: [] });
    aim("hand");
    refresh();
  }

  const deck = [..."shdc"].flatMap((suit) =>
    RANKS.map((rank) =>
      el("button", { type: "button", value: rank + suit, onclick: () => queuePick(rank + suit) }, card(rank + suit)),
    ),
  );
  const trays = places.map((place) => {
    const { title, tag, example } = PLACES[place];
    const shown = el(".slots", { "aria-hidden": "true" });
    const field = form.text(place, title, { placeholder: example, onfocus: () => aim(place) });
    /** @param {MouseEvent} event */
    const onclick = ({ target }) => {
      const code = target instanceof Element && target.closest(".card")?.getAttribute("data-card");
      return code ? queuePick(code) : aim(place);
    };
    const needs = place === "discarded" ? "exchange" : null;
    const tray = only(needs, el(`.line.tray.${place}`, { onclick }, shown, field));
    return {
      place,
      shown,
      tray,
      aimer: only(
        needs,
        button(tag, () => aim(place), "small"),
      ),
    };
  });

  function draw() {
    for (const { place, shown, tray, aimer } of trays) {
      tray.classList.toggle("active", place === active);
      aimer.ariaPressed = String(place === active);
      if (shown.dataset.cards === cards[place].join()) continue;
      shown.dataset.cards = cards[place].join();
      const empty = Array.from({ length: Math.min(5, PLACES[place].most) - cards[place].length }, () =>
        el("span.slot"),
      );
      fill(
        shown,
        [...cards[place].map(face), ...empty].map((each) => el("span", each)),
      );
    }
    for (const each of deck) {
      const held = placeOf(each.value);
      const place = held && PLACES[held];
      each.ariaPressed = String(Boolean(place));
      each.ariaLabel = cardName(each.value) + (place ? `, in ${place.title.toLowerCase()}` : "");
      each.dataset.tag = place?.tag ?? "";
    }
  }

  const answer = pending("box.verdict");
  const meter = form.amount("meter", "Meter", "The seed");
  const sideBet = line(form.toggle("jackpot", "With the jackpot bet"));
  const marks = more(
    "Marked cards",
    line(
      form.text("marked", "Ranks known by their backs", { placeholder: "Such as A K" }),
      form.select("marked_in_hole", "Marked among the dealer's hidden cards", IN_HOLE),
    ),
  );
  const hasExchanged = () => Boolean(typed().discarded.trim());
  const hasJackpot = () => draft.betsJackpot(form) && !hasExchanged();
  const aimers = el(
    ".row",
    { role: "group", "aria-label": "Where picked cards go" },
    el("span.for", "Pick for"),
    trays.map(({ aimer }) => aimer),
  );
  const grid = rove(el(".picker", { role: "toolbar", "aria-label": "The deck. Arrow keys move." }, deck), "button", 13);
  const part = section(
    "calculator",
    "Hand calculator",
    "Pick cards or type them, with suits or as ranks alone (A-K-8-5-2). Every hand that the dealer could hold is counted.",
    el(
      ".columns",
      el(
        ".baize",
        el(
          ".trays",
          trays.map(({ tray }) => tray),
        ),
        el(".row.aims", aimers, button("Clear", clear, "small.quiet")),
        grid,
      ),
      el(".stack-of", answer, box("", line(form.amount("ante", "Ante", "Lowest"), meter), sideBet, marks)),
    ),
  );
  const ask = follow({
    part,
    form,
    path: "/lab/hand",
    /** @returns {Api.HandQuestion} */
    question: () => ({
      rules: draft.rules,
      ...typed(),
      ante: form.sum("ante"),
      marked: form.typed("marked").trim(),
      marked_in_hole: form.filled("marked") ? Number(form.typed("marked_in_hole")) : null,
      jackpot: hasJackpot(),
      meter: hasJackpot() ? form.sum("meter") : null,
    }),
    show(read) {
      learn(read);
      draw();
      fill(answer, verdict(read, exchange));
      return [...answer.children]
        .slice(0, 3)
        .map((node) => node.textContent)
        .join(". ");
    },
  });
  function refresh() {
    showNeeded(part, draft);
    if (active === "discarded" && !draft.has("exchange")) aim("hand");
    sideBet.hidden = !draft.has("may_bet_jackpot") || hasExchanged();
    meter.hidden = !hasJackpot();
    ask();
  }
  form.onEdit = refresh;
  draw();
  return { part, form, refresh };
}
