// Which buttons the player has now. The round says which moves are open; this says how each one looks.
import { present } from "../lib/dom.js";
import { brief, fromCents } from "../lib/format.js";
import { chairOf, hasFriends, isCompeting, isHost } from "./company.js";

/** @typedef {{command: string, label: string, look?: string, key?: string, disabled?: boolean}} Button */
/** @typedef {{label: string, look?: string, key: string, done?: string, stake?: (seat: Api.SeatView, play: Api.PlayView) => string}} Move */

/** `done` goes on the name plate of a seat that has made the move. @type {Record<Api.Action, Move>} */
export const MOVES = {
  raise: { label: "Raise", look: "primary", key: "R", done: "Raised", stake: (seat) => seat.raise_stake },
  fold: { label: "Fold", look: "danger", key: "F", done: "Folded" },
  exchange: { label: "Exchange", key: "X", done: "Exchanged", stake: (_, play) => present(play.exchange_fee) },
  declare: { label: "Declare jackpot hand", look: "primary", key: "Y", done: "Declared" },
  pass: { label: "Pass", key: "P" },
};

/** The player has a decision to make, of the kind that the coach advises on. @param {Api.Scene} scene */
export const isDeciding = ({ table, you }) => table.phase === "deciding" && Boolean(you.play?.actions.length);

/** @param {Api.Scene} scene @param {import("./draft.js").Draft} draft @returns {Button[]} */
function betting({ table, you }, { offer, steps }) {
  const verb = hasFriends(table) ? "Bet" : "Deal";
  const total = brief(fromCents(Object.values(offer).reduce((sum, cents) => sum + cents, 0)));
  const label = steps.length ? verb : `${verb} ${total}`;
  return [
    { command: "undo", label: "Undo", look: "small", key: "U", disabled: !steps.length },
    { command: "clear", label: "Clear", look: "small", key: "C", disabled: !Object.values(offer).some(Boolean) },
    { command: "rebet", label: "Rebet", look: "small", key: "E" },
    { command: "deal", label, look: "primary", key: "D", disabled: !(offer.ante && you.covers_a_bet) },
  ];
}

/** @param {Api.Scene} scene @returns {Button[]} */
function afterTournament(scene) {
  const rematch = { command: "rematch", label: "Rematch", look: "primary", key: "M" };
  return [
    { command: "result", label: "Result", look: "small", key: "S" },
    { command: "end-tournament", label: "Ordinary play", look: "small", key: "O" },
    ...(isHost(scene) ? [rematch] : []),
  ];
}

/** From left to right. @param {Api.Scene} scene @param {import("./draft.js").Draft} draft @returns {Button[]} */
export function buttonsFor(scene, draft) {
  if (scene.you.may_bet) return betting(scene, draft);
  if (scene.table.tournament?.is_over) return afterTournament(scene);
  const { play } = scene.you;
  const seat = scene.table.round?.seats.find((each) => each.seat === play?.seat);
  if (play?.actions.length && seat) {
    const moves = play.actions.toReversed().map((command) => {
      const { label, look, key, stake } = MOVES[command];
      return { command, look, key, label: stake ? `${label} ${brief(stake(seat, play))}` : label };
    });
    const hint = { command: "hint", label: "Hint", look: "small", key: "H", disabled: Boolean(play.lesson?.open) };
    return isDeciding(scene) ? [hint, ...moves] : moves;
  }
  const label = scene.table.tournament && !isCompeting(scene) ? "Watching" : "Waiting…";
  const [chair, waiting] = [chairOf(scene), { command: "wait", label, disabled: true }];
  if (scene.you.bet) return [{ command: "take-back", label: "Take back", look: "small", key: "T" }, waiting];
  return [chair?.sitting_out ? { command: "rejoin", label: "Deal me in next round", look: "primary" } : waiting];
}
