import { attempt, get } from "../lib/api.js";
import { cardRow } from "../lib/cards.js";
import { openDialog } from "../lib/dialog.js";
import { el, fill } from "../lib/dom.js";
import { check } from "../table/shuffle.js";

const fact = (name, value) => [el("dt", name), el("dd", el("code", value))];

/** The result of checking a past round, here in the browser. */
export function findings(past, seeds) {
  const { proof } = past;
  const kept = seeds.find(past.round.id, proof.commitment);
  const { deck, claims } = check(past, kept);
  const fair = claims.every(([, holds]) => holds);
  return el(
    ".findings",
    { role: "status" },
    el(
      `p.finding.${fair ? "up" : "down"}`,
      `Round ${past.round.id} ${fair ? "was dealt fairly" : "does not check out"}.`,
    ),
    el(
      "ul.claims",
      claims.map(([text, holds]) => el(`li.${holds ? "up" : "down"}`, `${holds ? "✓" : "✗ Not so:"} ${text}`)),
    ),
    !kept &&
      el("p.notice", "This browser kept no record of that bet, so it took the server's word for the hash and seed."),
    el(
      "dl.facts",
      fact("Secret", proof.secret),
      fact("Hash", proof.commitment),
      Object.entries(proof.seeds).map(([seat, seed]) => fact(`Seat ${seat}'s seed`, seed)),
    ),
    cardRow(deck.join(" "), "tiny.deck"),
  );
}

export async function open(game) {
  const { seeds } = game;
  const seed = el("input", { value: seeds.typed, maxlength: 64, placeholder: "Random for each round" });
  seed.oninput = () => (seeds.typed = seed.value);
  const rounds = await get("/history", { limit: 50 });
  const result = el("div");
  const pick = el(
    "select",
    rounds.map((past) => el("option", { value: past.round }, `Round ${past.round}: ${past.hand_name}`)),
  );
  pick.onchange = () => attempt(async () => fill(result, findings(await get(`/history/${pick.value}`), seeds)));
  if (rounds.length) await pick.onchange();
  openDialog("Fairness", [
    el(
      "p",
      "The house fixes its secret before you bet, and shows its hash. Your seed then changes the shuffle, " +
        "so neither side can choose the cards. Afterwards this page rebuilds the deck by itself.",
    ),
    el("dl.facts", fact("Next deck's hash", game.latest.table.commitment)),
    el("label.field", "Your own seed", seed),
    rounds.length
      ? [el("label.field", "Check a past deck", pick), result]
      : el("p.muted", "Play a round, then check it here."),
  ]);
}
