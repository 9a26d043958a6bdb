// The two buttons beside the table, for computer players and tournaments, and what they keep the player told of.
import { attempt } from "../lib/api.js";
import { announce, byId, fill, toast } from "../lib/dom.js";
import { brief } from "../lib/format.js";
import { openLatestResult } from "../panels/result.js";
import { open as openTournament } from "../panels/tournament.js";
import { chase, isHost, ownStanding, placeAmong, progress } from "./company.js";

/** @import { Game } from "./game.js" */

/** Long enough to see how the last hand ended. */
const BEFORE_RESULT = 1800;

/** @param {Api.TableView} table */
const hasComputers = (table) => table.chairs.some((chair) => chair.computer);

/** @param {Game} game */
async function toggleComputers(game) {
  const body = hasComputers(game.latest.table) ? { count: 0 } : {};
  const scene = await game.connection.post("/table/computers", body);
  await game.receive(scene);
  const seated = scene.table.chairs.flatMap(({ name, computer }) =>
    computer ? [`${name} plays ${computer.strategy}, and ${computer.habit}.`] : [],
  );
  if (seated.length) announce(`Computer players sit down. ${seated.join(" ")}`);
  else if (body.count === 0) announce("The computer players have left.");
  else toast("There is no empty seat.");
}

/** @param {Api.Scene} scene @param {Api.TournamentView} tournament */
function report(scene, tournament) {
  const [mine, { standings }] = [ownStanding(scene), tournament];
  const own = mine && `You are ${placeAmong(standings, mine).toLowerCase()}, with ${brief(mine.stack)}`;
  const leader = mine?.place !== 1 && `${standings[0].name} leads, with ${brief(standings[0].stack)}`;
  const secret = tournament.secret_antes && "Antes are secret until the deal";
  return `${[`Tournament: ${progress(tournament)}`, own, leader, chase(scene), secret].filter(Boolean).join(". ")}.`;
}

/** @param {Game} game */
export function wireHosting(game) {
  const [computers, contest] = [byId("computers"), byId("tournament")];
  computers.onclick = (event) => event.detail === 2 || attempt(() => toggleComputers(game));
  contest.onclick = (event) => event.detail === 2 || attempt(() => openTournament(game));
  let told = "";
  async function follow() {
    const { scene } = game;
    const { tournament } = scene.table;
    computers.hidden = Boolean(tournament) || !isHost(scene);
    computers.ariaPressed = String(hasComputers(scene.table));
    fill(contest, tournament ? "Standings" : "Tournament").hidden = Boolean(tournament?.is_over);
    const stage = tournament ? `${tournament.id} ${progress(tournament)}` : "";
    if (stage === told) return;
    told = stage;
    if (!tournament) return;
    if (!tournament.is_over) return announce(report(scene, tournament));
    await game.laid.felt.motion.pause(BEFORE_RESULT);
    if (told === stage) await attempt(() => openLatestResult(game));
  }
  game.addEventListener("shown", follow);
  follow();
}
