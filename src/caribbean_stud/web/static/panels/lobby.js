import { attempt, get } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, el } from "../lib/dom.js";
import { hasFriends } from "../table/company.js";
import { limits, paytable } from "../table/paytable.js";
import { mayLeave, sitAlone } from "../table/seating.js";

/** @param {import("../table/game.js").Game} game */
export async function open(game) {
  const { table } = game.scene;
  /** @param {Api.Offer} offer @returns {HTMLElement} */
  const offer = ({ key, rules }) => {
    const sit = () =>
      attempt(async () => {
        if (!(here || (await mayLeave(game.latest)))) return;
        game.receive(await sitAlone(key));
        dialog.close();
      });
    const here = table.rules === rules.name && !hasFriends(table) && !table.tournament;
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
