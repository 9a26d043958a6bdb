import { attempt, patch } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { el } from "../lib/dom.js";
import { prefer, preferences } from "../lib/preferences.js";

/** @type {Record<Api.CoachMode, string>} */
const COACH = { warn: "Warn before a mistake", comment: "Comment afterwards", off: "Off" };

/** @param {Api.Settings} settings */
const change = (settings) => attempt(() => patch("/me", settings));

/** @param {string} title @param {string} detail @param {boolean} checked @param {(on: boolean) => unknown} onChange */
function toggle(title, detail, checked, onChange) {
  const box = el("input", { type: "checkbox", role: "switch", checked });
  box.onchange = () => onChange(box.checked);
  return el("label.toggle", el("span", title, el("small", ` ${detail}`)), box);
}

/** @param {string} name */
export function nameField(name) {
  const field = el("input", { value: name, maxlength: 24 });
  field.onchange = () => change({ name: field.value });
  return el("label.field", "Your name", field);
}

/** @param {import("../table/game.js").Game} game */
export function open({ scene: { you } }) {
  /** @param {keyof typeof preferences} key @param {string} title @param {string} detail */
  const local = (key, title, detail) => toggle(title, detail, preferences[key], (on) => prefer({ [key]: on }));
  const options = Object.entries(COACH).map(([value, text]) =>
    el("option", { value, selected: value === you.coach }, text),
  );
  const coach = el("select", options);
  coach.onchange = () => change({ coach: /** @type {Api.CoachMode} */ (coach.value) });
  const declaring = "Turn it off to practise the procedure: a prize that you don't declare is lost.";
  openDialog("Settings", [
    nameField(you.name),
    el("label.field", "Coach", coach),
    toggle("Declare bonus hands for me", declaring, you.auto_declare, (on) => change({ auto_declare: on })),
    local("turbo", "Turbo", "Deal and settle four times as fast."),
    local("sound", "Sound", "Cards, chips and wins."),
    local("fourColour", "Four-colour deck", "Blue diamonds and green clubs."),
  ]);
}
