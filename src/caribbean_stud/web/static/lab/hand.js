// The hand calculator. Cards are picked from the deck or typed, and only the server reads what is typed.
import { chances } from "../lib/advice.js";
import { card } from "../lib/cards.js";
import { announce, button, el, fill, toast } from "../lib/dom.js";
import { capital, cardName, figure, money } from "../lib/format.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { antes, box, line, pending, rove, section, tile } from "./pieces.js";

const RANKS = [..."AKQJT98765432"];
const PLACES = {
  hand: { title: "Your hand", tag: "You", most: 5, example: "As Kd Jh 8c 3s" },
  dealer: { title: "Dealer's known cards", tag: "Dealer", most: 5, example: "Upcard first" },
  seen: { title: "Others seen", tag: "Seen", most: 42, example: "Out of play" },
};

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

export function calculator(draft) {
  const form = new Form("hand", { hand: "As Kd Jh 8c 3s", dealer: "8d", seen: "", ante: draft.usualAnte });
  const places = Object.keys(PLACES);
  const cards = { hand: [], dealer: [], seen: [] };
  const placeOf = (code) => places.find((place) => cards[place].includes(code));
  let active = "hand";
  let reading = null;

  function aim(place) {
    active = place;
    draw();
  }

  async function pick(code) {
    await reading; // What was just typed must be read before it is added to.
    const from = placeOf(code);
    if (!from && active === "hand" && cards.hand.length === 5) active = "dealer";
    const place = from ?? active;
    const { title, most } = PLACES[place];
    if (!from && cards[place].length === most)
      return toast(`${title}: ${most} cards is the most. Take one back first.`);
    cards[place] = from ? cards[place].filter((each) => each !== code) : [...cards[place], code];
    form.set({ [place]: from ? cards[place].join(" ") : `${form.values[place].trim()} ${code}`.trim() });
    announce(`${capital(cardName(code))} ${from ? "taken from" : "added to"} ${title.toLowerCase()}.`);
    aim(place === "hand" && cards.hand.length === 5 ? "dealer" : place);
    ask();
  }

  function clear() {
    for (const place of places) cards[place] = [];
    form.set({ hand: "", dealer: "", seen: "" });
    aim("hand");
    ask();
  }

  const deck = [..."shdc"].flatMap((suit) =>
    RANKS.map((rank) =>
      el("button", { type: "button", value: rank + suit, onclick: () => pick(rank + suit) }, card(rank + suit)),
    ),
  );
  const trays = places.map((place) => {
    const { title, tag, example } = PLACES[place];
    const shown = el(".slots", { "aria-hidden": "true" });
    const field = form.text(place, title, { placeholder: example, onfocus: () => aim(place) });
    const onclick = ({ target }) => {
      const code = target.closest(".card")?.dataset.card;
      return code ? pick(code) : aim(place);
    };
    const tray = el(`.line.tray.${place}`, { onclick }, shown, field);
    return { place, shown, tray, aimer: button(tag, () => aim(place), "small") };
  });

  function draw() {
    for (const { place, shown, tray, aimer } of trays) {
      tray.classList.toggle("active", place === active);
      aimer.ariaPressed = place === active;
      if (shown.dataset.cards === cards[place].join()) continue;
      shown.dataset.cards = cards[place].join();
      const empty = Array.from({ length: Math.max(0, 5 - cards[place].length) }, () => el("span.slot"));
      fill(
        shown,
        [...cards[place].map(card), ...empty].map((each) => el("span", each)),
      );
    }
    for (const each of deck) {
      const place = PLACES[placeOf(each.value)];
      each.ariaPressed = Boolean(place);
      each.ariaLabel = cardName(each.value) + (place ? `, in ${place.title.toLowerCase()}` : "");
      each.dataset.tag = place?.tag ?? "";
    }
  }

  const answer = pending("box.verdict");
  const meter = form.amount("meter", "Meter", "The seed");
  const sideBet = line(form.toggle("jackpot", "With the jackpot bet"));
  const hasJackpot = () => draft.form.values.has_jackpot && Boolean(form.values.jackpot);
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
    question: () => ({
      rules: draft.rules,
      ...Object.fromEntries(places.map((place) => [place, form.values[place]])),
      ante: form.filled("ante"),
      jackpot: hasJackpot(),
      meter: hasJackpot() ? form.filled("meter") : null,
    }),
    show(read) {
      for (const place of places) cards[place] = read[place];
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
    reading = ask();
  }
  form.onEdit = refresh;
  draw();
  return { part, refresh };
}
