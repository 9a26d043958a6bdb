// A par sheet, as the server worked it out.
import { el } from "../lib/dom.js";
import { inWords, money, percent } from "../lib/format.js";
import { box, minus, sheetTable, tile } from "./pieces.js";

/** @param {number | null} ratio */
const share = (ratio) => (ratio === null ? null : minus(percent(ratio, 3)));

/** @param {Api.Headline} table */
function breakEven({ jackpot_edge, break_even_meter }) {
  if (jackpot_edge === null) return null;
  return break_even_meter === null ? "Never" : money(break_even_meter);
}

/** @type {[title: string, meaning: string, read: (table: Api.Headline) => string | null][]} */
const FIGURES = [
  ["House edge", "per ante", (table) => share(table.house_edge)],
  ["Break-even meter", "jackpot returns 100%", breakEven],
  ["Edge with the cap", "at the highest ante", (table) => share(table.capped_edge_at_max_ante)],
  ["5+1 edge", "per unit bet on it", (table) => share(table.bonus_edge)],
  ["Return to player", "per unit wagered", (table) => share(table.return_to_player)],
  ["Volatility", "std. deviation, in antes", (table) => table.standard_deviation.toFixed(3)],
];

/**
 * The four figures that matter most at this table, each with the compared table's if that differs.
 * @param {Api.ParSheet} answer
 */
export function headline({ headline: ours, comparison }) {
  const shown = FIGURES.filter(([, , read]) => read(ours)).slice(0, 4);
  return shown.map(([title, meaning, read]) => {
    const theirs = comparison && read(comparison.other);
    const against = theirs && theirs !== read(ours) && [el("bdi", comparison.other.name), ` ${theirs}`];
    return tile(title, read(ours), meaning, el("span.against", against));
  });
}

/** @param {Api.ParSheet} answer */
export function parSheet({ terms, warnings, sheets, comparison }) {
  const boxes = [];
  for (const sheet of comparison ? [comparison.sheet, ...sheets] : sheets) {
    if (sheet.title) boxes.push(box(sheet.title));
    boxes.at(-1)?.append(...sheetTable(sheet).filter((node) => node instanceof Node)); // One with no title continues the last.
  }
  return [warnings.map((warning) => el("p.notice.warning", inWords(warning))), boxes, el("p.note", terms)];
}

/** @param {Api.ParSheet} answer */
export function spoken({ headline: table, warnings }) {
  const meter = breakEven(table) && `Break-even meter ${breakEven(table)}.`;
  return [`House edge ${share(table.house_edge)}.`, meter, ...warnings.map(inWords)].join(" ");
}
