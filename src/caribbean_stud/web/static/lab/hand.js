// The hand calculator. Cards are picked from the deck or typed, and only the server reads what is typed.
import { chances } from "../lib/advice.js";
import { post } from "../lib/api.js";
import { card } from "../lib/cards.js";
import { announce, button, el, fill, toast } from "../lib/dom.js";
import { capital, cardName, figure, money } from "../lib/format.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { antes, box, line, pending, rove, section, tile } from "./pieces.js";

/** @import { Draft } from "./draft.js" */

/** @typedef {keyof typeof PLACES} Place */

const RANKS = [..."AKQJT98765432"];
const PLACES = {
  hand: { title: "Your hand", tag: "You", most: 5, example: "As Kd Jh 8c 3s" },
  dealer: { title: "Dealer's known cards", tag: "Dealer", most: 5, example: "Upcard first" },
  seen: { title: "Others seen", tag: "Seen", most: 42, example: "Out of play" },
};

/** @param {Api.Calculation} read */
function verdict({ hand, name, advice }) {
  if (!advice) {
    const left = 5 - hand.length;
    const next = left ? `Pick ${left} more card${left > 1 ? "s" : ""} for your hand.` : "Now the dealer's upcard.";
    return [el("p.kicker", name ?? "Raise or fold?"), el("p.prompt", next)];
  }
  const { best, raising, folding, cost, ante, forfeit, dealer_hands: hands } = advice;
  const other = best === "raise" ? "Folding" : "Raising";
  const margin = cost.antes
    ? `${other} gives up ${money(cost.money)}, or ${cost.antes.toFixed(4)} antes.`
    : `${other} is worth exactly the same.`;
  /** @param {string} title @param {Api.Worth} value */
  const worth = (title, value) => tile(title, figure(value.money), `${antes(value.antes)} antes`);
  return [
    el("p.kicker", name),
    el(`p.best.${best}`, capital(best)),
    el("p.margin", margin),
    el("dl.tiles", worth("Raise, on average", raising), worth("Fold", folding)),
    advice.why ? el("p", advice.why) : forfeit !== "0.00" && el("p", `A fold forfeits ${money(forfeit)}.`),
    el("div", el("h4", "After a raise"), chances(advice)),
    el(
      "p.note",
      `Exact, over ${hands.toLocaleString("en")} dealer hand${hands > 1 ? "s" : ""}, at an ante of ${money(ante)}.`,
    ),
  ];
}

/** @param {Draft} draft */
export function calculator(draft) {
  const form = new Form("hand", { hand: "As Kd Jh 8c 3s", dealer: "8d", seen: "", ante: draft.usualAnte });
  const places = /** @type {Place[]} */ (Object.keys(PLACES));
  /** @type {Record<Place, string[]>} */
  const cards = { hand: [], dealer: [], seen: [] };
  /** @param {string} code */
  const placeOf = (code) => places.find((place) => cards[place].includes(code));
  /** @type {Place} */
  let active = "hand";
  const typed = () => ({ hand: form.typed("hand"), dealer: form.typed("dealer"), seen: form.typed("seen") });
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
    if (!from && cards[place].length === most)
      return toast(`${title}: ${most} cards is the most. Take one back first.`);
    cards[place] = from ? cards[place].filter((each) => each !== code) : [...cards[place], code];
    form.set({ [place]: from ? cards[place].join(" ") : `${form.typed(place).trim()} ${code}`.trim() });
    learn(cards);
    announce(`${capital(cardName(code))} ${from ? "taken from" : "added to"} ${title.toLowerCase()}.`);
    aim(place === "hand" && cards.hand.length === 5 ? "dealer" : place);
    ask();
  }

  function clear() {
    form.set({ hand: "", dealer: "", seen: "" });
    learn({ hand: [], dealer: [], seen: [] });
    aim("hand");
    ask();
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
    const tray = el(`.line.tray.${place}`, { onclick }, shown, field);
    return { place, shown, tray, aimer: button(tag, () => aim(place), "small") };
  });

  function draw() {
    for (const { place, shown, tray, aimer } of trays) {
      tray.classList.toggle("active", place === active);
      aimer.ariaPressed = String(place === active);
      if (shown.dataset.cards === cards[place].join()) continue;
      shown.dataset.cards = cards[place].join();
      const empty = Array.from({ length: Math.max(0, 5 - cards[place].length) }, () => el("span.slot"));
      fill(
        shown,
        [...cards[place].map(card), ...empty].map((each) => el("span", each)),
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
  const hasJackpot = () => draft.form.isOn("has_jackpot") && form.isOn("jackpot");
  const aimers = el(
    ".row",
    { role: "group", "aria-label": "Where picked cards go" },
    el("span", "Pick for"),
    trays.map(({ aimer }) => aimer),
  );
  const grid = rove(el(".picker", { role: "toolbar", "aria-label": "The deck. Arrow keys move." }, deck), "button", 13);
  const part = section(
    "calculator",
    "Hand calculator",
    "Pick cards or type them. Every hand that the dealer could hold is counted.",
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
      el(".stack-of", answer, box("", line(form.amount("ante", "Ante", "Lowest"), meter), sideBet)),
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
      jackpot: hasJackpot(),
      meter: hasJackpot() ? form.sum("meter") : null,
    }),
    show(read) {
      learn(read);
      draw();
      fill(answer, verdict(read));
      return [...answer.children]
        .slice(0, 3)
        .map((node) => node.textContent)
        .join(". ");
    },
  });
  function refresh() {
    sideBet.hidden = !draft.form.values.has_jackpot;
    meter.hidden = !hasJackpot();
    ask();
  }
  form.onEdit = refresh;
  draw();
  return { part, refresh };
}
