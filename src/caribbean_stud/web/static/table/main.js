// Seats the visitor, and wires the page together.
import { attempt, get, post, Refusal, rehearsing } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { byId, el, fill, present } from "../lib/dom.js";
import { open as fairness } from "../panels/fairness.js";
import { open as friends } from "../panels/friends.js";
import { open as help } from "../panels/help.js";
import { open as history } from "../panels/history.js";
import { open as lobby } from "../panels/lobby.js";
import { open as review } from "../panels/review.js";
import { open as settings } from "../panels/settings.js";
import { Game } from "./game.js";
import { wireHosting } from "./hosting.js";
import { acceptInvitation, useDeviceLink } from "./links.js";
import { sitAlone } from "./seating.js";

/** Loaded with the page: a browser never tries a module again once it has failed. @type {Record<string, (game: Game) => unknown>} */
const PANELS = { fairness, friends, help, history, lobby, review, settings };

/** @param {Game} game */
function wireMenu(game) {
  const toggle = byId("menu-button");
  /** @param {boolean} open */
  const expand = (open) => toggle.setAttribute("aria-expanded", String(open));
  toggle.onclick = () => expand(toggle.getAttribute("aria-expanded") === "false");
  document.addEventListener("click", (event) => event.target === toggle || expand(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && expand(false));
  for (const item of byId("menu").querySelectorAll("button")) {
    item.onclick = (event) => {
      if (event.detail === 2) return;
      // The panel will hand the focus back: to the menu's button where the menu folds away.
      (toggle.offsetParent ? toggle : item).focus();
      attempt(() => PANELS[present(item.dataset.panel)](game));
    };
  }
  if (!rehearsing) return;
  fill(byId("mode"), "Rehearsal · play money");
  document.querySelector('[data-panel="friends"]')?.remove();
  document.querySelector('[data-panel="lobby"]')?.replaceWith(el("a", { href: "./" }, "My real table"));
}

async function start() {
  await useDeviceLink();
  const real = await post("/session");
  const me = rehearsing ? await get("/me") : real;
  const game = new Game(me.id);
  await game.receive(me.table || rehearsing ? await post("/table") : await sitAlone());
  wireMenu(game);
  wireHosting(game);
  game.connection.open();
  // Only a player who is seen to be here can lose a prize by not declaring it.
  setInterval(() => {
    if (!document.hidden && game.latest.you.play?.actions.includes("declare")) game.connection.sayHere();
  }, 1000);
  await acceptInvitation(game);
}

addEventListener("hashchange", () => location.reload());
start().catch(async (error) => {
  if (!(error instanceof Refusal)) throw error;
  await ask("The table isn't ready", el("p", error.message), [[rehearsing ? "Go to the odds lab" : "Try again", true]]);
  if (rehearsing) location.assign("lab");
  else location.reload();
});
