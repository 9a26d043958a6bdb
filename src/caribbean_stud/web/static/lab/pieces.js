// What the parts of the lab are built from.
import { el } from "../lib/dom.js";

/** @import { Draft } from "./draft.js" */

/** @param {string} kind @param {string} title @param {string} lead @param {Child[]} content */
export const section = (kind, title, lead, ...content) =>
  el(`section.part.${kind}`, { "aria-label": title }, el("header", el("h2", title), el("p.muted", lead)), content);

/** @param {string} title @param {Child[]} content */
export const box = (title, ...content) => el("section.box", title && el("h3", title), content);

/** @param {Child[]} fields */
export const line = (...fields) => el(".line", fields);

/** Fields that few people need, folded away. @param {string} title @param {Child[]} content */
export const more = (title, ...content) => el("details.more", el("summary", title), el(".stack-of", content));

/** Opens each fold that has something in it, so that no figure rests on a hidden field. @param {HTMLElement} part */
export function unfoldFilled(part) {
  for (const fold of part.querySelectorAll("details")) {
    const inputs = [...fold.querySelectorAll("input")];
    fold.open ||= inputs.some((input) => (input.type === "checkbox" ? input.checked : input.value));
  }
}

/**
 * Marks a node as shown only at a table with some feature.
 * @param {string | null} needs What `Draft.has` is asked.
 * @param {HTMLElement} node
 */
export function only(needs, node) {
  if (needs) node.dataset.needs = needs;
  return node;
}

/** @param {HTMLElement} part @param {Draft} draft */
export function showNeeded(part, draft) {
  for (const node of part.querySelectorAll("[data-needs]"))
    node.toggleAttribute("hidden", !draft.has(node.getAttribute("data-needs") ?? ""));
}

/** Where an answer will go. The first one waits for the engine to start. */
export const pending = (kind = "") => el(`.answer.${kind}`, el("p.waiting"));

/** Tells the style sheet how long a figure is, so that it shrinks to fit its tile. @param {HTMLElement} figure */
function sized(figure) {
  figure.style.setProperty("--length", String(figure.textContent.length));
  return figure;
}

/** @param {string} title @param {Child} value @param {Child[]} details */
export const tile = (title, value, ...details) =>
  el(
    ".tile",
    el("dt", title),
    el(
      "dd",
      sized(el("span.figure", value)),
      details.map((detail) => detail && el("small", detail)),
    ),
  );

/** @param {string} text */
export const minus = (text) => text.replace(/^-(?=\d)/, "−");

/** @param {number} value */
export const antes = (value) => `${value > 0 ? "+" : ""}${minus(value.toFixed(4))}`;

/**
 * A table from the server's text. It scrolls sideways where it can't fit.
 * @param {Omit<Api.Sheet, "rows" | "total"> & { rows: Child[][], total?: Child[] }} sheet
 */
export function sheetTable({ title, headings, numeric, rows, total = [], note }) {
  /** @param {number} column */
  const kind = (column) => (numeric[column] ? "number" : "");
  /** @param {Child} content @param {number} column */
  const cell = (content, column) => {
    const shown = typeof content === "string" ? minus(content) : content;
    return column
      ? el(`td.${kind(column)}`, { "data-heading": headings[column] }, shown)
      : el(shown ? "th" : "td", { scope: shown ? "row" : null }, shown);
  };
  /** @param {Child[]} cells */
  const row = (cells) => el("tr", cells.map(cell));
  /** @param {string} text @param {number} column */
  const heading = (text, column) => el(text ? `th.${kind(column)}` : "td", { scope: text ? "col" : null }, text);
  const table = el(
    `table.sheet.${headings.length > 3 ? "wide" : ""}`,
    headings.some(Boolean) && el("thead", el("tr", headings.map(heading))),
    el("tbody", rows.map(row)),
    total.length > 0 && el("tfoot", row(total)),
  );
  const scroller = el(".scroller", { role: "group", "aria-label": title || "More figures", tabindex: 0 }, table);
  return [scroller, note && el("p.note", note)];
}

/**
 * Makes the cells of a grid one tab stop, which the arrow keys, Home and End move.
 * @param {HTMLElement} grid
 * @param {"button" | "td"} selector
 * @param {number} columns
 */
export function rove(grid, selector, columns) {
  const cells = () => [...grid.querySelectorAll(selector)];
  for (const [index, cell] of cells().entries()) cell.tabIndex = index ? -1 : 0;
  grid.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement && target.matches(selector))) return;
    grid.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
  });
  grid.addEventListener("keydown", (event) => {
    const here = cells().findIndex((cell) => cell.matches(":focus"));
    const ends = { Home: -(here % columns), End: columns - 1 - (here % columns) };
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, ...ends }[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    cells()[here + step]?.focus();
  });
  return grid;
}
