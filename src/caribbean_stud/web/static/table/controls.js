// The chip rail and the action buttons, by pointer or by key.
import { chip } from "../art/chips.js";
import { el, fill } from "../lib/dom.js";
import { brief, fromCents } from "../lib/format.js";

const KEYS = {
  deal: "D",
  undo: "U",
  clear: "C",
  rebet: "E",
  raise: "R",
  fold: "F",
  hint: "H",
  declare: "Y",
  pass: "P",
};
const SPOT_KEYS = { A: "ante", J: "jackpot", B: "bonus" };

export class Controls {
  locked = true;

  /** `commands` has a function for each button, and `spot(wager)` and `chip(cents, add)`. */
  constructor(node, commands) {
    Object.assign(this, { node, commands });
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  lock() {
    this.locked = true;
    for (const button of this.node.querySelectorAll("button")) button.setAttribute("aria-disabled", "true");
  }

  /** `buttons` are [command, label, look, enabled]. With a draft, the chip rail is shown too. */
  show(buttons, draft) {
    const focused = this.node.contains(document.activeElement) ? document.activeElement.dataset.command : null;
    const mode = buttons.map(([command]) => command).join();
    // Buttons are kept while nothing about them changes, so that a click under way isn't lost.
    const state = JSON.stringify([buttons, draft?.chips, draft?.chip]);
    if (this.locked || state !== this.state) {
      const rail = draft && el(".rail", { role: "group", "aria-label": "Chips" }, this.chips(draft));
      fill(
        this.node,
        rail,
        el(
          ".actions",
          buttons.map((spec) => this.button(...spec)),
        ),
      );
    }
    if (focused) {
      const same = mode === this.mode && this.node.querySelector(`[data-command="${focused}"]`);
      (same || this.node.querySelector(".primary") || this.node.querySelector("button"))?.focus();
    }
    Object.assign(this, { locked: false, state, mode, draft });
  }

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

  button(command, label, look = "", enabled = true) {
    const onclick = (event) => {
      const secondClick = event.detail === 2 && command !== "undo";
      if (enabled && !this.locked && !secondClick) this.commands[command]();
    };
    const key = KEYS[command];
    const attributes = { type: "button", "data-command": command, "aria-keyshortcuts": key, onclick };
    const hint = key && el("kbd", { "aria-hidden": "true" }, key);
    return el(`button.button.${look}`, { ...attributes, "aria-disabled": String(!enabled) }, label, hint);
  }

  onKey(event) {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // A held key must not play hand after hand.
    const elsewhere = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
    if (elsewhere || event.repeat || this.locked || !event.key) return;
    const key = event.key.toUpperCase();
    if (this.draft?.chips[key - 1]) this.commands.chip(this.draft.chips[key - 1], true);
    else if (this.draft && SPOT_KEYS[key]) this.commands.spot(SPOT_KEYS[key]);
    else if (key === "ENTER" && event.target === document.body) this.press('[data-command="deal"]');
    else if (/^[A-Z]$/.test(key)) this.press(`[aria-keyshortcuts="${key}"]`);
  }

  press(selector) {
    this.node.querySelector(selector)?.click();
  }
}
