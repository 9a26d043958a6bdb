// Seats the visitor, and wires the page together.
import { attempt, get, post, Refusal, rehearsing } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { byId, el, fill } from "../lib/dom.js";
import { connect } from "./connection.js";
import { Game } from "./game.js";
import { acceptInvitation, useDeviceLink } from "./links.js";

/** @param {Game} game */
function wireMenu(game) {
  const toggle = byId("menu-button");
  /** @param {boolean} open */
  const expand = (open) => toggle.setAttribute("aria-expanded", String(open));
  toggle.onclick = () => expand(toggle.getAttribute("aria-expanded") === "false");
  document.addEventListener("click", (event) => event.target === toggle || expand(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && expand(false));
  for (const item of byId("menu").querySelectorAll("button")) {
    item.onclick = async (event) => {
      if (event.detail === 2) return;
      /** @type {{open: (game: Game) => unknown}} */
      const panel = await import(`../panels/${item.dataset.panel}.js`);
      await attempt(() => panel.open(game));
    };
  }
  if (!rehearsing) return;
  fill(byId("mode"), "Rehearsal · play money");
  document.querySelector('[data-panel="friends"]')?.remove();
  document.querySelector('[data-panel="lobby"]')?.replaceWith(el("a", { href: "/" }, "My real table"));
}

/** @param {Game} game */
async function sitAgain(game) {
  const text = el("p", "Your seat was freed while you were away. Your balance is safe.");
  await ask("Welcome back", text, [["Sit down", true]]);
  const rejoin = () => post("/table/join", { table: game.latest.table.id });
  await attempt(async () => game.receive(await rejoin().catch(() => post("/table"))));
}

async function start() {
  await useDeviceLink();
  const me = await post("/session");
  const game = new Game((rehearsing ? await get("/me") : me).id);
  await game.receive(await post("/table"));
  wireMenu(game);
  /** @type {Promise<void> | undefined} */
  let asking;
  const sayHere = connect({
    onMessage(message) {
      if (message.type === "scene") game.receive(message);
      else if (message.type === "meter") game.receiveMeter(message.meter);
      else asking ??= sitAgain(game).finally(() => (asking = undefined));
    },
    onRefused(reason) {
      const gone = ["NoSessionError", "NotFoundError"].includes(reason);
      if (gone) location.reload();
      return gone;
    },
    onBreak: () => game.witness.lookedAway(),
  });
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
