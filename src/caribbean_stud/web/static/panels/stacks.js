// Every stack of a tournament, hand by hand: as a chart, and as figures.
import { el } from "../lib/dom.js";
import { brief, fromCents, toCents } from "../lib/format.js";
import { nameAmong } from "../table/seat.js";

const COLOURS = ["#6cc5e8", "#ff9d92", "#6fe3a1", "#c9a7ff", "#ff9f43", "#f78fd0", "#b8c4c9"];
const MOST_GRID_LINES = 5;

/** @param {Api.Result} result @param {number} seat */
export const colourOf = (result, seat) => (seat === result.seat ? "var(--gold-light)" : COLOURS[seat - 1]);

/** Round amounts, in cents, from below the least to above the most. @param {number} least @param {number} most */
function gridLines(least, most) {
  const rough = Math.max(100, (most - least) / MOST_GRID_LINES);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(2, Math.ceil(most / step) - first + 1) }, (_, index) => (first + index) * step);
}

/** The lines stretch to fit, and the labels are ordinary text, so they are legible at any width. @param {Api.Result} result */
function chart(result) {
  const all = Object.values(result.stacks).flat().map(toCents);
  const grid = gridLines(Math.min(...all), Math.max(...all));
  const [low, high] = [grid[0], grid[grid.length - 1]];
  /** @param {Api.Standing} standing */
  function line({ seat }) {
    const points = result.stacks[seat].map((stack, hand) => `${hand},${(high - toCents(stack)) / (high - low)}`);
    const look = `stroke="${colourOf(result, seat)}" stroke-width="${seat === result.seat ? 4 : 2}"`;
    return `<polyline points="${points.join(" ")}" ${look}/>`;
  }
  const rules = grid.map((_, index) => `M0 ${index / (grid.length - 1)}H${result.hands}`).join("");
  const ownLast = result.standings.toSorted((a, b) => Number(a.seat === result.seat) - Number(b.seat === result.seat));
  const plot = el(".plot");
  plot.innerHTML = `<svg viewBox="0 0 ${result.hands} 1" preserveAspectRatio="none">
    <path d="${rules}"/>${ownLast.map(line).join("")}</svg>`;
  const amounts = grid.toReversed().map((cents) => el("span", brief(fromCents(cents))));
  const hands = [0, 1, 2, 3, 4, 5].map((fifth) => el("span", fifth ? (fifth * result.hands) / 5 : "Hand"));
  const label = { role: "img", "aria-label": "A chart of every stack, hand by hand. Its figures follow." };
  return el(".stacks", label, el(".amounts", amounts), plot, el(".hands", hands));
}

/** @param {Api.Result} result */
function figures({ standings, stacks }) {
  const length = Math.max(...Object.values(stacks).map((each) => each.length));
  const names = standings.map((each) => el("th", { scope: "col" }, el("bdi", nameAmong(standings, each))));
  const rows = Array.from({ length }, (_, hand) =>
    el(
      "tr",
      el("th", { scope: "row" }, hand || "Start"),
      standings.map(({ seat }) => el("td", brief(stacks[seat][hand] ?? "–"))),
    ),
  );
  const table = el("table.scores", el("thead", el("tr", el("th", "Hand"), names)), el("tbody", rows));
  return el("details", el("summary", "Stacks as figures"), el(".scrolls", { tabindex: 0 }, table));
}

/** @param {Api.Result} result */
export const stacksByHand = (result) => [chart(result), figures(result)];
