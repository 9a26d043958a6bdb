// Taking a seat and leaving it, with a way on from every refusal.
import { attempt, confirmPlayer, get, patch, post, Refusal } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { el, toast } from "../lib/dom.js";
import { load, save } from "../lib/preferences.js";
import { hasFriends } from "./company.js";

/** @import { Game } from "./game.js" */

export const NAMELESS = "Player";

/** Opens a table of one's own: with these rules, or else those last chosen in this browser. @param {string} [key] */
export async function sitAlone(key) {
  const [offers, wanted] = [await get("/lobby"), key ?? load(localStorage, "table")];
  const { key: rules } = offers.find((offer) => offer.key === wanted) ?? offers[0];
  const scene = await post("/table", { rules });
  if (key) save(localStorage, "table", key);
  return scene;
}

/** @param {Api.TableView} table */
export const noteInvitation = (table) => save(localStorage, "invited to", table.id);
/** @param {Api.TableView} table */
export const hasInvited = (table) => load(localStorage, "invited to") === table.id;

/** Asks first if leaving would part the player from anyone. @param {Api.Scene} scene */
export async function mayLeave({ table, you }) {
  if (you.play && table.phase !== "betting") {
    toast("Finish this round first.");
    return false;
  }
  const alone = !hasFriends(table);
  if (alone && !hasInvited(table)) return true;
  const warning = alone
    ? "This table will close, and its invitation link will stop working. You can send a new one from Friends."
    : "You will sit alone. To come back, you need the invitation link.";
  return ask("Leave this table?", el("p", warning), [
    ["Leave", true],
    ["Stay", false],
  ]);
}

/** Resolves to false if it is dismissed. @param {Game} game @param {string} title @param {string} answer */
export async function askName(game, title, answer) {
  const known = game.latest.you.name;
  const field = el("input", { value: known === NAMELESS ? "" : known, maxlength: 24, placeholder: NAMELESS });
  const asking = ask(title, el("label.field", "Your name", field), [[answer, true]]);
  field.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // Or it would go on to press whatever gets the focus next.
    field.closest("dialog")?.querySelector(".primary")?.dispatchEvent(new MouseEvent("click"));
  };
  field.focus();
  if (!(await asking)) return false;
  if (field.value.trim()) await attempt(() => patch("/me", { name: field.value }));
  return true;
}

/**
 * Runs a job until it works, its object is gone, or the player stops trying.
 * @param {string} title What to say if it is refused.
 * @param {() => Promise<unknown>} job
 * @returns {Promise<"done" | "gone" | "put off">}
 */
export async function persist(title, job) {
  for (;;) {
    try {
      await job();
      return "done";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const gone = error.kind === "not_found";
      /** @type {[string, boolean][]} */
      const answers = [
        ["Try again", true],
        ["Go to my own table", false],
      ];
      if (!(await ask(title, el("p", error.message), answers.slice(Number(gone))))) return gone ? "gone" : "put off";
    }
  }
}

/** @param {Game} game @param {string} table */
export const join = (game, table) =>
  persist("You couldn't join that table", async () =>
    game.receive(await game.connection.post("/table/join", { table })),
  );

/** @param {Game} game @param {AbortSignal} seated Another tab has found the player a seat. */
export async function sitAgain(game, seated) {
  await confirmPlayer();
  const { table } = game.latest;
  const hadCompany = hasFriends(table);
  const why = hadCompany ? "by the host, or because you were away" : "while you were away";
  /** @type {[string, boolean][]} */
  const answers = [["Sit down", hadCompany]];
  if (hadCompany) answers.push(["Play alone", false]);
  const text = el("p", `Your seat was freed ${why}. Your balance is safe.`);
  const rejoin = !seated.aborted && (await ask("Welcome back", text, answers, seated));
  const outcome = rejoin && (await join(game, table.id));
  if (outcome === "done") return;
  const dismissed = rejoin === undefined && hadCompany && !seated.aborted;
  if (dismissed || outcome === "put off") {
    history.replaceState(null, "", `?table=${table.id}`);
    toast("To go back to that table later, reload this page.");
  }
  while (!seated.aborted) {
    if ((await persist("The table isn't ready", async () => game.receive(await sitAlone()))) === "done") return;
  }
}
