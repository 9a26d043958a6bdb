import { attempt, get, Refusal } from "../lib/api.js";
import { cardRow } from "../lib/cards.js";
import { openDialog } from "../lib/dialog.js";
import { el, fill } from "../lib/dom.js";
import { check } from "../table/fairness/check.js";
import { PHRASE_LENGTH } from "../table/fairness/witness.js";

/** @import { Witness } from "../table/fairness/witness.js" */

const LISTED = 50;
const VERDICTS = {
  fair: ["up", "was dealt fairly."],
  consistent: ["even", "has a consistent record, which is all that can be proved here."],
  failed: ["down", "does not check out."],
};

/** @param {string} name @param {string} value */
const fact = (name, value) => [el("dt", name), el("dd", el("code", value))];

/** @param {number} id @param {import("../table/fairness/check.js").Finding} finding @param {Child} [facts] */
function report(id, { verdict, claims, caveat }, facts) {
  const [look, words] = VERDICTS[verdict];
  return el(
    ".findings",
    { role: "status" },
    el(`p.finding.${look}`, `Round ${id} ${words}`),
    caveat && el("p.notice", caveat),
    el(
      "ul.claims",
      claims.map(([text, holds]) => el(`li.${holds ? "up" : "down"}`, `${holds ? "✓" : "✗ Not so:"} ${text}`)),
    ),
    facts,
  );
}

/** The result of checking a past round, here in the browser. @param {number} id @param {Api.Replay} past @param {Witness} witness */
export function findings(id, past, witness) {
  const { secret, commitment, seeds } = past.proof;
  const finding = check(id, past, witness.noteOf(id));
  const seedFacts = Object.entries(seeds).map(([seat, seed]) => fact(`Seat ${seat}'s seed`, seed));
  return report(id, finding, [
    el("dl.facts", fact("Secret", secret), fact("Hash", commitment), seedFacts),
    finding.deck.length > 0 && cardRow(finding.deck.join(" "), "tiny.deck"),
  ]);
}

/** @param {number} id @param {Witness} witness */
async function checkRound(id, witness) {
  try {
    return findings(id, await get(`/history/${id}`), witness);
  } catch (error) {
    if (!(error instanceof Refusal && error.kind === "not_found")) throw error;
    return report(id, { verdict: "failed", claims: [["The house shows its proof of this round", false]], deck: [] });
  }
}

/** The latest rounds, with any that this browser saw dealt and the house leaves out. @param {import("../table/game.js").Game} game */
async function pastRounds({ witness, latest: { table } }) {
  const inPlay = table.phase === "betting" ? undefined : table.round?.id;
  const seen = witness.notes.flatMap(({ round }) => (round && round !== inPlay ? [round] : []));
  const listed = new Map((await get("/history", { limit: LISTED })).map((past) => [past.round, past.hand_name]));
  const ids = [...new Set([...listed.keys(), ...seen])].sort((a, b) => b - a).slice(0, LISTED);
  const inTournaments = new Set(witness.notes.filter((note) => note.inTournament).map((note) => note.round));
  /** @param {number} id */
  const about = (id) => listed.get(id) ?? (inTournaments.has(id) ? "in a tournament" : "missing from History");
  return ids.map((id) => el("option", { value: id }, `Round ${id}: ${about(id)}`));
}

/** @param {import("../table/game.js").Game} game */
export async function open(game) {
  const { witness } = game;
  const phrase = el("input", { value: witness.phrase, maxlength: PHRASE_LENGTH, placeholder: "None" });
  phrase.oninput = () => (witness.phrase = phrase.value);
  const [pick, result] = [el("select", await pastRounds(game)), el("div")];
  async function checkPicked() {
    const id = pick.value;
    fill(result);
    const found = await attempt(() => checkRound(Number(id), witness));
    if (pick.value === id) fill(result, found);
  }
  pick.onchange = checkPicked;
  if (pick.length) await checkPicked();
  openDialog("Fairness", [
    el(
      "p",
      "The house fixes its secret before you bet, and shows its hash. This browser then adds a random seed to the " +
        "shuffle, and notes every card that it is shown. Afterwards it rebuilds the deck by itself.",
    ),
    el("dl.facts", fact("Next deck's hash", game.latest.table.commitment)),
    el("label.field", "Your own seed phrase", phrase),
    el("p.muted", "A fresh random part is joined to it each round, so the house can't know your seed in advance."),
    pick.length
      ? [el("label.field", "Check a past deck", pick), result]
      : el("p.muted", "Play a round, then check it here."),
  ]);
}
