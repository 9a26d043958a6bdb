// Links in the address: an invitation to a table, or a one-use link from another device.
import { announceSwitch, post, Refusal } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { el, toast } from "../lib/dom.js";
import { askName, join, persist } from "./seating.js";

/** @import { Game } from "./game.js" */

/** Without the punctuation that a link picks up in a message. @param {string} parameters @param {string} name */
const codeIn = (parameters, name) => new URLSearchParams(parameters).get(name)?.match(/[\w-]+/)?.[0];

/** A link stays in the address for as long as a reload could still follow it. @param {string} outcome */
function tidyAddress(outcome) {
  if (outcome === "put off") toast("To use that link later, reload this page.");
  else history.replaceState(null, "", location.pathname);
}

/** The server refuses at first if anything would be left behind, and says what. @param {string} code */
async function switchPlayer(code) {
  try {
    await post("/session/link", { code });
  } catch (error) {
    if (!(error instanceof Refusal && error.kind === "illegal_action")) throw error;
    const text = [el("p", error.message), el("p.muted", "To keep that player too, open the link in another browser.")];
    const replace = await ask("Switch player?", text, [
      ["Stay", false],
      ["Switch", true],
    ]);
    if (!replace) return;
    await post("/session/link", { code, replace });
  }
  announceSwitch();
}

export async function useDeviceLink() {
  const code = codeIn(location.hash.slice(1), "link");
  if (code) tidyAddress(await persist("That link didn't work", () => switchPlayer(code)));
}

/** @param {Game} game */
export async function acceptInvitation(game) {
  const table = codeIn(location.search, "table");
  if (!table) return;
  if (table === game.scene.table.id) return tidyAddress("done");
  if (game.hasStake) toast("Finish this hand, and you can join your friends' table.");
  while (game.hasStake) await new Promise((resolve) => game.addEventListener("shown", resolve, { once: true }));
  tidyAddress((await askName(game, "Join the table", "Take a seat")) ? await join(game, table) : "put off");
}
