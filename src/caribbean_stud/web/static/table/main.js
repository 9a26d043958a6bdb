// Seats the visitor, and wires the page together.
import { attempt, get, post, Refusal, rehearsing } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { byId, el, fill } from "../lib/dom.js";
import { connect } from "./connection.js";
import { Game } from "./game.js";
import { acceptInvitation, useDeviceLink } from "./links.js";
import { Seeds } from "./seeds.js";
import { Sitting } from "./sitting.js";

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
  await useDeviceLink(await post("/session"));
  const me = await get("/me");
  const game = new Game(me, new Sitting(me.id), new Seeds(me.id));
  await game.receive(await post("/table"));
  wireMenu(game);
  let asking = null;
  const onMessage = (message) => {
    if (message.type === "scene") game.receive(message);
    else if (message.type === "meter") game.receiveMeter(message.meter);
    else asking ??= sitAgain(game).finally(() => (asking = null));
  };
  const onRefused = (reason) => ["NoSessionError", "NotFoundError"].includes(reason) && !location.reload();
  const sayHere = connect(onMessage, onRefused);
  // Only a player who is seen to be here can lose a prize by not declaring it.
  setInterval(() => !document.hidden && game.latest.you.play?.actions.includes("declare") && sayHere(), 1000);
  await acceptInvitation(game);
}

addEventListener("hashchange", () => location.reload());
start().catch(async (error) => {
  if (!(error instanceof Refusal)) throw error;
  await ask("The table isn't ready", el("p", error.message), [[rehearsing ? "Go to the odds lab" : "Try again", true]]);
  location.assign(rehearsing ? "/lab" : location.href);
});
