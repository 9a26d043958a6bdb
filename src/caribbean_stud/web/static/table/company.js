// Who is at the table: people, computer players, and how they stand in a tournament.
import { brief, fromCents, signed, toCents } from "../lib/format.js";

/** From this many hands before the end, the felt says what it would take to lead. */
const CLOSING_HANDS = 5;

/** @param {number} place From 1 to 7. */
export const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/** Someone who is watching has none. @param {Api.Scene} scene */
export const chairOf = ({ table, you }) =>
  you.watching ? undefined : table.chairs.find((chair) => chair.seat === you.seat);

/** @param {Api.TableView} table */
export const hasFriends = ({ chairs, tournament }) =>
  chairs.filter((chair) => !chair.computer).length + (tournament?.watching.length ?? 0) > 1;

/** @param {Api.Scene} scene */
export const isHost = ({ table, you }) => table.host === you.seat;

/** @param {Api.TableView} table @param {number} seat */
export const standingAt = ({ tournament }, seat) => tournament?.standings.find((each) => each.seat === seat);

/** @param {Api.Scene} scene */
export const ownStanding = ({ table, you }) => (you.watching ? undefined : standingAt(table, you.seat));

/** @param {Api.Scene} scene */
export const isCompeting = (scene) => !scene.table.tournament?.is_over && ownStanding(scene)?.is_out === false;

/** As "2nd", or "Joint 2nd". @param {Api.Standing[]} standings @param {Api.Standing} standing */
export function placeAmong(standings, { place }) {
  const shared = standings.filter((each) => each.place === place).length > 1;
  return `${shared ? "Joint " : ""}${ordinal(place)}`;
}

/** @param {Api.TournamentView} tournament */
export function progress({ hands, played, is_over: isOver }) {
  if (isOver) return "Finished";
  return played + 1 === hands ? "Last hand" : `Hand ${played + 1} of ${hands}`;
}

/** On the last hands, how the player stands to the lead. @param {Api.Scene} scene */
export function chase(scene) {
  const [{ tournament }, mine] = [scene.table, ownStanding(scene)];
  if (!(tournament && mine && isCompeting(scene)) || tournament.hands - tournament.played > CLOSING_HANDS) return "";
  if (mine.to_lead) return `${signed(mine.to_lead)} to lead`;
  return `Ahead by ${brief(fromCents(toCents(mine.stack) - toCents(tournament.standings[1].stack)))}`;
}

/** A sentence on who won. @param {Api.Standing[]} standings @param {number | null} [seat] The reader's. */
export function outcome(standings, seat) {
  const winners = standings.filter(({ place }) => place === 1);
  const names = new Intl.ListFormat("en").format(winners.map((each) => (each.seat === seat ? "You" : each.name)));
  const mine = standings.find((each) => each.seat === seat);
  const verb = winners.length > 1 ? "share first place" : mine?.place === 1 ? "win" : "wins";
  const own =
    mine && mine.place > 1 && ` You came ${placeAmong(standings, mine).toLowerCase()} of ${standings.length}.`;
  return `${names} ${verb} with ${brief(winners[0].stack)}.${own || ""}`;
}
