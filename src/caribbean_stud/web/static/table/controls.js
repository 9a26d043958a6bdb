// The chip rail and the action buttons, by pointer or by key.
import { chip } from "../art/chips.js";
import { el, fill } from "../lib/dom.js";
import { brief, fromCents } from "../lib/format.js";
import { SPOTS } from "./wagers.js";

/** @import { Button } from "./buttons.js" */
/** @import { Draft } from "./draft.js" */
/**
 * @typedef {object} Commands
 * @property {Record<string, () => unknown>} buttons
 * @property {(wager: Api.Wager) => void} spot
 * @property {(index: number) => void} card
 * @property {(cents: number, add: boolean) => void} chip
 */

export class Controls {
  locked = true;
  state = "";
  mode = "";
  /** @type {Draft | undefined} */
  draft;

  /** @param {HTMLElement} node @param {Commands} commands */
  constructor(node, commands) {
    this.node = node;
    this.commands = commands;
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  lock() {
    this.locked = true;
    for (const button of this.node.querySelectorAll("button")) button.setAttribute("aria-disabled", "true");
  }

  /** With a draft, the chip rail is shown too. @param {Button[]} buttons @param {Draft} [draft] */
  show(buttons, draft) {
    const focused = this.node.contains(document.activeElement) && document.activeElement?.getAttribute("data-command");
    const mode = buttons.map(({ command }) => command).join();
    // Buttons are kept while nothing about them changes, so that a click under way isn't lost.
    const state = JSON.stringify([buttons, draft?.chips, draft?.chip]);
    if (this.locked || state !== this.state) {
      const rail = draft && el(".rail", { role: "group", "aria-label": "Chips" }, this.chips(draft));
      fill(
        this.node,
        rail,
        el(
          ".actions",
          buttons.map((spec) => this.button(spec)),
        ),
      );
    }
    if (focused) {
      const same = mode === this.mode && this.find(`[data-command="${focused}"]`);
      (same || this.find(".primary") || this.find(".actions > :last-child"))?.focus();
    }
    Object.assign(this, { locked: false, state, mode, draft });
  }

  /** @param {Draft} draft */
  chips(draft) {
    return draft.chips.map((cents, index) => {
      const attributes = {
        type: "button",
        "data-command": `chip-${cents}`,
        "aria-label": `Chip of ${brief(fromCents(cents))}`,
        "aria-pressed": String(cents === draft.chip),
        "aria-keyshortcuts": index + 1,
        onclick: () => this.locked || this.commands.chip(cents, false),
      };
      return el("button.chip", attributes, chip(cents));
    });
  }

  /** @param {Button} button */
  button({ command, label, look = "", key, disabled = false }) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      const secondClick = event.detail === 2 && command !== "undo";
      if (!disabled && !this.locked && !secondClick) this.commands.buttons[command]();
    };
    const attributes = { type: "button", "data-command": command, "aria-keyshortcuts": key, onclick };
    const hint = key && el("kbd", { "aria-hidden": "true" }, key);
    return el(`button.button.${look}`, { ...attributes, "aria-disabled": String(disabled) }, label, hint);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // A held key must not play hand after hand.
    const elsewhere = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
    if (elsewhere || event.repeat || this.locked || !event.key) return;
    const key = event.key.toUpperCase();
    const cents = this.draft?.chips[Number(key) - 1];
    const wager = this.draft?.wagers.find((each) => SPOTS[each].key === key);
    if (cents) this.commands.chip(cents, true);
    else if (/^[1-5]$/.test(key)) this.commands.card(Number(key) - 1);
    else if (wager) this.commands.spot(wager);
    else if (key === "ENTER" && event.target === document.body) this.press('[data-command="deal"]');
    else if (/^[A-Z]$/.test(key)) this.press(`[aria-keyshortcuts="${key}"]`);
  }

  /** @param {string} selector */
  press(selector) {
    this.find(selector)?.click();
  }

  /** @param {string} selector @returns {HTMLButtonElement | null} */
  find(selector) {
    return this.node.querySelector(selector);
  }
}
