import { attempt, get, post } from "../lib/api.js";
import { ask, openDialog } from "../lib/dialog.js";
import { button, el } from "../lib/dom.js";
import { limits, paytable } from "../table/paytable.js";

const LEAVING = el("p", "You will sit alone. To come back, you need the invitation link.");
/** @type {[string, boolean][]} */
const ANSWERS = [
  ["Leave", true],
  ["Stay", false],
];

/** @param {import("../table/game.js").Game} game */
export async function open(game) {
  /** @param {Api.Offer} offer @returns {HTMLElement} */
  const offer = ({ key, rules }) => {
    const sit = () =>
      attempt(async () => {
        if (game.scene.table.chairs.length > 1 && !(await ask("Leave this table?", LEAVING, ANSWERS))) return;
        game.receive(await post("/table", { rules: key }));
        dialog.close();
      });
    const here = game.scene.table.rules === rules.name && game.scene.table.chairs.length === 1;
    return el(
      "section.offer",
      el("h3", el("bdi", key)),
      el("p.muted", limits(rules)),
      paytable(rules),
      button(here ? "Stay here" : ["Play ", el("bdi", key)], sit, here ? "" : "primary"),
    );
  };
  const dialog = openDialog("Tables", el(".offers", (await get("/lobby")).map(offer)), "wide");
}
