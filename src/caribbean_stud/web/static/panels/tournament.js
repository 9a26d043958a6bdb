// Starting a tournament, and its standings while it is played.
import { attempt, get, post } from "../lib/api.js";
import { ask, closeUnless, following, openDialog } from "../lib/dialog.js";
import { button, el } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { load, save } from "../lib/preferences.js";
import { chase, isCompeting, isHost, progress } from "../table/company.js";
import { standingsTable } from "../table/felt/scoreboard.js";

/** @import { Game } from "../table/game.js" */

const LENGTHS = /** @type {const} */ ([10, 20, 30]);
const SEATS = 7;
/** Computers make a small table up to this many, unless the host says otherwise. */
const USUAL_FIELD = 4;
const HOW =
  "Everyone starts with 1,000 in chips, apart from their bankroll, and the largest stack after the last hand wins. " +
  "The last hand's antes are secret until its deal.";

/** @param {string} title @param {[value: string | number, text: string][]} options @param {unknown} chosen */
function choice(title, options, chosen) {
  const select = el(
    "select",
    options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
  );
  return { select, field: el("label.field", title, select) };
}

/** @param {Game} game */
async function setUp(game) {
  const { table } = game.latest;
  const people = table.chairs.filter((chair) => !chair.computer).length;
  const offers = await get("/lobby");
  const counts = [...Array(SEATS - people + 1).keys()].slice(people > 1 ? 0 : 1);
  const hands = choice(
    "Hands",
    LENGTHS.map((length) => [length, String(length)]),
    load(localStorage, "tournament hands"),
  );
  const computers = choice(
    "Computers",
    counts.map((count) => [count, String(count || "None")]),
    table.chairs.length - people || USUAL_FIELD - people,
  );
  /** @type {[string, string][]} */
  const others = offers.map(({ key }) => [key, capital(key)]);
  const rules = choice("Rules, less any jackpot", [["", "This table's"], ...others], "");
  async function start() {
    const length = LENGTHS[hands.select.selectedIndex];
    const wanted = { hands: length, computers: Number(computers.select.value), rules: rules.select.value || null };
    const scene = await post("/tournaments", wanted);
    save(localStorage, "tournament hands", length);
    dialog.close();
    await game.receive(scene);
  }
  const go = button("Start", (event) => event.detail === 2 || attempt(start), "primary");
  const dialog = openDialog(
    "Tournament",
    [el("p", HOW), el(".choices", hands.field, computers.field, rules.field), el(".row", go)],
    "narrow",
  );
  go.focus();
}

/** @param {Game} game */
async function dropOut(game) {
  const agreed = await ask("Drop out?", el("p", "You are out of this tournament for good, and can stay to watch."), [
    ["Play on", false],
    ["Drop out", true],
  ]);
  if (agreed) await attempt(async () => game.receive(await post("/table/concede")));
}

/** @param {Game} game */
function standings(game) {
  const { scene } = game;
  const { table, you } = scene;
  if (!table.tournament) return null;
  const { watching } = table.tournament;
  return [
    el("h3", [progress(table.tournament), chase(scene)].filter(Boolean).join(" · ")),
    standingsTable(table.tournament.standings, you.watching ? null : you.seat),
    watching.length > 0 && el("p", "Watching: ", el("bdi", watching.join(", "))),
    el("p.muted", HOW),
    isCompeting(scene) && button("Drop out", () => dropOut(game), "small"),
  ];
}

/** @param {Game} game */
export async function open(game) {
  if (!game.scene.table.tournament) {
    if (isHost(game.scene)) return setUp(game);
    const text = [el("p", HOW), el("p", "The table's host can start one, for everyone who is seated.")];
    return openDialog("Tournament", text, "narrow");
  }
  const closed = new AbortController();
  const dialog = openDialog("Standings", following(game, standings, closed.signal), "narrow");
  dialog.addEventListener("close", () => closed.abort());
  closeUnless(() => game.scene.table.tournament?.is_over === false, dialog, game);
  return dialog;
}
