// Which buttons the player has now. The round says which moves are open; this says how each one looks.
import { present } from "../lib/dom.js";
import { brief, fromCents } from "../lib/format.js";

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

/** @param {Api.Scene} scene */
export const chairOf = ({ table, you }) => table.chairs.find((chair) => chair.seat === you.seat);

/** @param {Api.Scene} scene */
export const mayBet = (scene) => scene.table.phase === "betting" && !chairOf(scene)?.bet;

/** The player has a decision to make, of the kind that the coach advises on. @param {Api.Scene} scene */
export const isDeciding = ({ table, you }) => table.phase === "deciding" && Boolean(you.play?.actions.length);

/** @param {Api.Scene} scene @param {import("./draft.js").Draft} draft @returns {Button[]} */
function betting({ table, you }, { offer, steps }) {
  const verb = table.chairs.length > 1 ? "Bet" : "Deal";
  const total = brief(fromCents(Object.values(offer).reduce((sum, cents) => sum + cents, 0)));
  const label = steps.length ? verb : `${verb} ${total}`;
  return [
    { command: "undo", label: "Undo", look: "small", key: "U", disabled: !steps.length },
    { command: "clear", label: "Clear", look: "small", key: "C", disabled: !Object.values(offer).some(Boolean) },
    { command: "rebet", label: "Rebet", look: "small", key: "E" },
    { command: "deal", label, look: "primary", key: "D", disabled: !(offer.ante && you.covers_a_bet) },
  ];
}

/** From left to right. @param {Api.Scene} scene @param {import("./draft.js").Draft} draft @returns {Button[]} */
export function buttonsFor(scene, draft) {
  if (mayBet(scene)) return betting(scene, draft);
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
  const [chair, waiting] = [chairOf(scene), { command: "wait", label: "Waiting…", disabled: true }];
  if (chair?.bet) return [{ command: "take-back", label: "Take back", look: "small", key: "T" }, waiting];
  return [chair?.sitting_out ? { command: "rejoin", label: "Deal me in next round", look: "primary" } : waiting];
}
