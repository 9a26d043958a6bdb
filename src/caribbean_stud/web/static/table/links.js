// Links in the address: an invitation to a table, or a one-use link from another device.
import { attempt, patch, post, Refusal } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { el, toast } from "../lib/dom.js";
import { money } from "../lib/format.js";

/** Follows a link, then drops it from the address, so that a reload doesn't follow it again. */
async function follow(job) {
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await ask("That link didn't work", el("p", error.message), [["Go to my own table", true]]);
  }
  history.replaceState(null, "", "/");
}

export async function useDeviceLink(me) {
  const code = new URLSearchParams(location.hash.slice(1)).get("link");
  const text = `This browser plays as ${me.name}, with ${money(me.balance)}. The link puts another player in their place.`;
  const answers = [
    ["Switch", true],
    ["Stay", false],
  ];
  if (!code) return;
  await follow(async () => {
    if (!me.has_played || (await ask("Switch player?", el("p", text), answers))) await post("/session/link", { code });
  });
}

async function join(game, table) {
  const known = game.scene.you.name;
  const name = el("input", { value: known === "Player" ? "" : known, maxlength: 24, placeholder: "Player" });
  const asking = ask("Join the table", el("label.field", "Your name", name), [["Take a seat", true]]);
  name.onkeydown = (event) => event.key === "Enter" && name.closest("dialog").querySelector(".primary").click();
  name.focus();
  if (!(await asking)) return;
  if (name.value.trim()) await attempt(() => patch("/me", { name: name.value }));
  await game.receive(await post("/table/join", { table }));
}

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
