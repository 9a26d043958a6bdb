// Seats the visitor, and wires the page together.
import { attempt, get, patch, post, Refusal, rehearsing } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { byId, el, fill } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { connect } from "./connection.js";
import { Game } from "./game.js";
import { Seeds } from "./seeds.js";
import { Sitting } from "./sitting.js";

async function useLink(code, me) {
  const text = `This browser now plays as ${me.name}, with ${money(me.balance)}. The link puts another player in their place.`;
  const wanted =
    !me.has_played ||
    (await ask("Switch player?", el("p", text), [
      ["Switch", true],
      ["Stay", false],
    ]));
  if (wanted) await post("/session/link", { code });
}

async function acceptInvitation(table, me) {
  const name = el("input", { value: me.name === "Player" ? "" : me.name, maxlength: 24, placeholder: "Player" });
  const asking = ask("Join the table", el("label.field", "Your name", name), [["Take a seat", true]]);
  name.onkeydown = (event) => event.key === "Enter" && name.closest("dialog").querySelector(".primary").click();
  name.focus();
  if (!(await asking)) return;
  if (name.value.trim()) await attempt(() => patch("/me", { name: name.value }));
  await post("/table/join", { table });
}

/** Follows a link in the address, then drops it, so that a reload doesn't follow it again. */
async function followLinks(me) {
  const code = new URLSearchParams(location.hash.slice(1)).get("link");
  const table = new URLSearchParams(location.search).get("table");
  try {
    if (code) await useLink(code, me);
    if (table && table !== me.table) await acceptInvitation(table, me);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await ask("That link didn't work", el("p", error.message), [["Go to my own table", true]]);
  }
  if (code || table) history.replaceState(null, "", "/");
}

function wireMenu(game) {
  const toggle = byId("menu-button");
  const expand = (open) => toggle.setAttribute("aria-expanded", String(open));
  toggle.onclick = () => expand(toggle.getAttribute("aria-expanded") === "false");
  document.addEventListener("click", (event) => event.target === toggle || expand(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && expand(false));
  for (const item of document.querySelectorAll("[data-panel]")) {
    item.onclick = async (event) => {
      if (event.detail === 2) return;
      const panel = await import(`../panels/${item.dataset.panel}.js`);
      await attempt(() => panel.open(game));
    };
  }
  if (!rehearsing) return;
  fill(byId("mode"), "Rehearsal · play money");
  document.querySelector('[data-panel="friends"]').remove();
  document.querySelector('[data-panel="lobby"]').replaceWith(el("a", { href: "/" }, "My real table"));
}

async function sitAgain(game) {
  const text = el("p", "Your seat was freed while you were away. Your balance is safe.");
  await ask("Welcome back", text, [["Sit down", true]]);
  const rejoin = () => post("/table/join", { table: game.latest.table.id });
  await attempt(async () => game.receive(await rejoin().catch(() => post("/table"))));
}

async function start() {
  await followLinks(await post("/session"));
  const me = await get("/me");
  const game = new Game(new Sitting(me.id), new Seeds(me.id));
  await game.receive(await post("/table"));
  wireMenu(game);
  let asking = null;
  const onMessage = (message) => {
    if (message.type === "scene") game.receive(message);
    else if (message.type === "meter") game.receiveMeter(message.meter);
    else asking ??= sitAgain(game).finally(() => (asking = null));
  };
  const onRefused = (reason) => ["NoSessionError", "NotFoundError"].includes(reason) && !location.reload();
  connect(onMessage, onRefused);
}

addEventListener("hashchange", () => location.reload());
start().catch(async (error) => {
  if (!(error instanceof Refusal)) throw error;
  await ask("The table isn't ready", el("p", error.message), [[rehearsing ? "Go to the odds lab" : "Try again", true]]);
  location.assign(rehearsing ? "/lab" : location.href);
});
