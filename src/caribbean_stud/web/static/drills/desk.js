// What drills and exams share: calling the server, putting a question, and sending keys to its controls.
import { attempt } from "../lib/api.js";
import { button, byId, el, fill } from "../lib/dom.js";
import { drawLayout } from "./layout.js";

/** @import { Refusal } from "../lib/api.js" */

/** @type {Promise<unknown> | null} */
let pending = null;
/** Letters have been typed that nothing was waiting for, such as the "old" of "fold". */
let isMidWord = false;

export const isWaiting = () => pending !== null;
export const line = () => byId("turn").querySelector("input");

/**
 * Only the newest request is shown, so that a slow answer can't paint over another drill.
 * @template Reply
 * @param {() => Promise<Reply>} call
 * @param {(reply: Reply) => unknown} show
 * @param {(refusal: Refusal) => unknown} onRefusal
 */
export async function request(call, show, onRefusal = offerRetry) {
  const mine = attempt(call, onRefusal);
  pending = mine;
  const reply = await mine;
  if (pending !== mine) return;
  pending = null;
  if (reply !== undefined) show(reply);
}

/** @param {Refusal} refusal */
export function offerRetry(refusal) {
  const again = button("Try again", () => location.reload(), "primary");
  lay({ turn: [el("p", refusal.message), again] });
}

/** Fills these parts of the page, and empties the rest. @param {Record<string, Child>} parts */
export function lay(parts) {
  for (const id of ["layout", "turn", "slip", "score", "paper"]) fill(byId(id), parts[id]);
}

/** @param {string} text */
export const heading = (text) => el("h2", { id: "asked", tabindex: -1 }, text);

/**
 * @param {Parameters<typeof drawLayout>[0]} question
 * @param {boolean} isNew
 * @param {Record<string, Child>} parts What goes beside the felt. It has a `heading`.
 */
export function put(question, isNew, parts) {
  if (isNew) isMidWord = false;
  lay({ layout: drawLayout(question, isNew), ...parts });
  focus(byId("asked"));
}

/** @param {HTMLElement} title */
function focus(title) {
  // On a phone, focusing the amount would raise the keyboard over the cards.
  const amount = matchMedia("(pointer: fine)").matches && byId("turn").querySelector(".payment") && line();
  if (!document.activeElement?.matches("select")) (amount || title).focus({ preventScroll: true });
  const turn = byId("turn");
  if (getComputedStyle(turn).bottom === "auto") return;
  // The question covers the foot of a narrow screen, so bring the cards that it asks about above it.
  document.documentElement.style.scrollPaddingBottom = `${turn.offsetHeight + 6}px`;
  for (const part of [".felt .places", ".felt .signs", ".full .place.asked"]) {
    document.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { key, target } = event;
  if (event.repeat && key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (target.closest("dialog")) return;
  if (target.matches("input") || (key === "Enter" && target.matches("button, a, select"))) return;
  const isTyping = /^\S$/.test(key);
  if (isTyping && line()) return line()?.focus({ preventScroll: true });
  const buttons = [...byId("turn").querySelectorAll("button")];
  const pressed = buttons.find((each) => each.ariaKeyShortcuts?.toLowerCase() === key.toLowerCase());
  const endsWord = key === "Enter" && isMidWord;
  if (isTyping || endsWord) isMidWord = isTyping && !pressed;
  if (!pressed || endsWord) return;
  event.preventDefault();
  pressed.click();
}
