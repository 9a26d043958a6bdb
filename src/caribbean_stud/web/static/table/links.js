// Links in the address: an invitation to a table, or a one-use link from another device.
import { announceSwitch, attempt, patch, post, Refusal } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { el, toast } from "../lib/dom.js";

/** @import { Game } from "./game.js" */

/** Follows a link, then drops it from the address, so that a reload doesn't follow it again. @param {() => unknown} job */
async function follow(job) {
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await ask("That link didn't work", el("p", error.message), [["Go to my own table", true]]);
  }
  history.replaceState(null, "", "/");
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
  const code = new URLSearchParams(location.hash.slice(1)).get("link");
  if (code) await follow(() => switchPlayer(code));
}

/** @param {Game} game @param {string} table */
async function join(game, table) {
  const known = game.scene.you.name;
  const name = el("input", { value: known === "Player" ? "" : known, maxlength: 24, placeholder: "Player" });
  const asking = ask("Join the table", el("label.field", "Your name", name), [["Take a seat", true]]);
  name.onkeydown = (event) => {
    if (event.key === "Enter")
      name.closest("dialog")?.querySelector(".primary")?.dispatchEvent(new MouseEvent("click"));
  };
  name.focus();
  if (!(await asking)) return;
  if (name.value.trim()) await attempt(() => patch("/me", { name: name.value }));
  await game.receive(await post("/table/join", { table }));
}

/** @param {Game} game */
export async function acceptInvitation(game) {
  const table = new URLSearchParams(location.search).get("table");
  if (!table) return;
  const elsewhere = table !== game.scene.table.id;
  if (elsewhere && game.hasStake) toast("Finish this hand, and you can join your friends' table.");
  while (elsewhere && game.hasStake) {
    await new Promise((resolve) => game.addEventListener("shown", resolve, { once: true }));
  }
  await follow(() => elsewhere && join(game, table));
}
