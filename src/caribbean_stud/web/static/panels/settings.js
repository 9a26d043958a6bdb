import { attempt, patch } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { el } from "../lib/dom.js";
import { prefer, preferences } from "../lib/preferences.js";

/** @import { Game } from "../table/game.js" */

/** @type {Record<Api.CoachMode, string>} */
const COACH = { warn: "Warn before a mistake", comment: "Comment afterwards", off: "Off" };

/**
 * Saves a field's setting when it is changed. If the server doesn't take it, the field goes back to what is so.
 * @template {HTMLInputElement | HTMLSelectElement} Field
 * @param {Field} field @param {Game} game @param {keyof Api.Settings} key
 */
function bound(field, game, key) {
  const part = field.type === "checkbox" ? "checked" : "value";
  /** @param {Api.You | Api.Me} player */
  const show = (player) => Object.assign(field, { [part]: player[key] });
  field.onchange = async () =>
    show((await attempt(() => patch("/me", { [key]: Reflect.get(field, part) }))) ?? game.latest.you);
  return show(game.latest.you);
}

const newSwitch = () => el("input", { type: "checkbox", role: "switch" });

/** @param {string} title @param {string} detail @param {HTMLInputElement} box */
const toggle = (title, detail, box) => el("label.toggle", el("span", title, el("small", ` ${detail}`)), box);

/** @param {keyof typeof preferences} key @param {string} title @param {string} detail */
function local(key, title, detail) {
  const box = Object.assign(newSwitch(), { checked: preferences[key] });
  box.onchange = () => prefer({ [key]: box.checked });
  return toggle(title, detail, box);
}

/** @param {Game} game */
export function open(game) {
  const options = Object.entries(COACH).map(([value, text]) => el("option", { value }, text));
  const declaring = "Turn it off to practise the procedure: a prize that you don't declare is lost.";
  openDialog("Settings", [
    el("label.field", "Your name", bound(el("input", { maxlength: 24 }), game, "name")),
    el("label.field", "Coach", bound(el("select", options), game, "coach")),
    toggle("Declare jackpot hands for me", declaring, bound(newSwitch(), game, "auto_declare")),
    local("turbo", "Turbo", "Deal and settle four times as fast."),
    local("sound", "Sound", "Cards, chips and wins."),
    local("fourColour", "Four-colour deck", "Blue diamonds and green clubs."),
  ]);
}
