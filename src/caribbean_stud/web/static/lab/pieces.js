// What the parts of the lab are built from.
import { el } from "../lib/dom.js";

export const section = (kind, title, lead, ...content) =>
  el(`section.part.${kind}`, { "aria-label": title }, el("header", el("h2", title), el("p.muted", lead)), content);

export const box = (title, ...content) => el("section.box", title && el("h3", title), content);

export const line = (...fields) => el(".line", fields);

/** Where an answer will go. The first one waits for the engine to start. */
export const pending = (kind = "") => el(`.answer.${kind}`, el("p.waiting", "Counting every deal…"));

export const tile = (title, value, ...details) =>
  el(
    ".tile",
    el("dt", title),
    el(
      "dd",
      el("span.figure", value),
      details.map((detail) => detail && el("small", detail)),
    ),
  );

export const minus = (text) => text.replace(/^-(?=\d)/, "−");

export const antes = (value) => `${value > 0 ? "+" : ""}${minus(value.toFixed(4))}`;

/** A table from the server's text. It scrolls sideways where it can't fit. */
export function sheetTable({ title, headings, numeric, rows, total = [], note }) {
  const kind = (column) => (numeric[column] ? "number" : "");
  const cell = (content, column) => {
    const shown = typeof content === "string" ? minus(content) : content;
    return column
      ? el(`td.${kind(column)}`, { "data-heading": headings[column] }, shown)
      : el("th", { scope: "row" }, shown);
  };
  const row = (cells) => el("tr", cells.map(cell));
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

/** Makes the cells of a grid one tab stop, which the arrow keys, Home and End move. */
export function rove(grid, selector, columns) {
  const cells = () => [...grid.querySelectorAll(selector)];
  for (const [index, cell] of cells().entries()) cell.tabIndex = index ? -1 : 0;
  grid.addEventListener("focusin", ({ target }) => {
    if (!target.matches(selector)) return;
    grid.querySelector('[tabindex="0"]').tabIndex = -1;
    target.tabIndex = 0;
  });
  grid.addEventListener("keydown", (event) => {
    const here = cells().indexOf(event.target);
    const ends = { Home: -(here % columns), End: columns - 1 - (here % columns) };
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, ...ends }[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    cells()[here + step]?.focus();
  });
  return grid;
}
