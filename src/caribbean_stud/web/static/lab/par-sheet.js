// A par sheet, as the server worked it out.
import { el } from "../lib/dom.js";
import { brief, inWords, money, percent } from "../lib/format.js";
import { box, minus, sheetTable, tile } from "./pieces.js";

/** @param {number | null} ratio */
const share = (ratio) => (ratio === null ? null : minus(percent(ratio, 3)));

/** @param {Api.Headline} table */
function breakEven({ meter, round_break_even_meter: even }) {
  if (meter === null) return null;
  return even === null ? "Never" : money(even);
}

/** @typedef {(table: Api.Headline) => string | null} Reader */

/** @type {Reader} */
const atAnte = ({ ante }) => `ante ${brief(ante)}`;
/** @type {Reader} */
const atMeter = ({ meter }) => meter && `meter ${brief(meter)}`;

/** A figure that rests on an ante or a meter says which. @type {[title: string, meaning: string, Reader, Reader?][]} */
const FIGURES = [
  ["House edge", "per ante", (table) => share(table.house_edge)],
  ["Break-even meter", "whole round,", breakEven, atAnte],
  ["Edge with the cap", "at the highest ante", (table) => share(table.capped_edge_at_max_ante)],
  ["5+1 edge", "per unit bet on it", (table) => share(table.bonus_edge)],
  ["Jackpot edge", "the bet alone,", (table) => share(table.jackpot_edge), atMeter],
  ["Player exchanges", "of rounds", (table) => share(table.exchange_rate)],
  ["Return to player", "per unit wagered", (table) => share(table.return_to_player)],
  ["Hit frequency", "of rounds", (table) => share(table.hit_frequency)],
  ["Volatility", "std. deviation, in antes", (table) => table.standard_deviation.toFixed(3)],
];

/**
 * The four figures that matter most at this table, each with the compared table's if that differs.
 * @param {Api.ParSheet} answer
 */
export function headline({ headline: ours, comparison }) {
  const shown = FIGURES.filter(([, , read]) => read(ours)).slice(0, 4);
  const other = comparison?.other;
  return shown.map(([title, meaning, read, basis]) => {
    const theirs = other && read(other);
    const against = theirs &&
      theirs !== read(ours) && [el("bdi", other.name), ` ${theirs}`, basis && `, ${basis(other)}`];
    return tile(title, read(ours), `${meaning} ${basis?.(ours) ?? ""}`, el("span.against", against));
  });
}

/** @param {Api.ParSheet} answer */
export function parSheet({ terms, warnings, sheets, comparison }) {
  const boxes = [];
  for (const sheet of comparison ? [comparison.sheet, ...sheets] : sheets) {
    if (sheet.title) boxes.push(box(sheet.title));
    boxes.at(-1)?.append(...sheetTable(sheet).filter((node) => node instanceof Node)); // One with no title continues the last.
  }
  return [warnings.map((warning) => el("p.notice.warning", inWords(warning))), el("p.note", terms), boxes];
}

/** @param {Api.ParSheet} answer */
export function spoken({ headline: table, warnings }) {
  const meter = breakEven(table) && `The whole round's break-even meter: ${breakEven(table)}.`;
  return [`House edge ${share(table.house_edge)}.`, meter, ...warnings.map(inWords)].join(" ");
}
