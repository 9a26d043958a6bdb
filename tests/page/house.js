// A house of the tests' own, which deals as the server does unless it is told to cheat.
import { createHash } from "node:crypto";
import { ALGORITHM, shuffle } from "../../src/caribbean_stud/web/static/table/fairness/shuffle.js";

export const secretOf = (word) => createHash("sha256").update(word).digest("hex");
export const hashOf = (secret) => createHash("sha256").update(secret, "hex").digest("hex");

export const betting = (secret, { seat = 4, after, others = [], computers = [], tournament = null } = {}) => ({
  table: {
    commitment: hashOf(secret),
    chairs: [seat, ...others, ...computers].map((each) => ({ seat: each })),
    computer_seats: computers,
    tournament,
    round: after ? { id: after } : null,
  },
  you: { seat, play: null },
});

/** A round's scenes at the deal and at the end, and its record. All three may be altered separately. */
export function deal({ secret, seeds, unseeded = [], id = 1, seat = 4, deck = shuffle(secret, seeds) }) {
  const numbers = [...Object.keys(seeds).map(Number), ...unseeded].sort();
  const packet = (place) => deck.slice(5 * place, 5 * place + 5);
  const hand = (place) => ({ cards: packet(place).join(" "), arranged: packet(place).toReversed().join(" ") });
  const commitment = hashOf(secret);
  const view = (over) => ({
    round: {
      id,
      commitment,
      upcard: packet(numbers.length)[0],
      dealer: over ? hand(numbers.length) : null,
      seats: numbers.map((number, place) => ({ seat: number, hand: over ? hand(place) : null })),
    },
    play: { seat, hand: hand(numbers.indexOf(seat)) },
  });
  const scene = ({ round, play }) => ({ table: { round }, you: { seat, play } });
  const proof = { algorithm: ALGORITHM, commitment, secret, seeds: { ...seeds }, unseeded };
  return {
    dealt: scene(view(false)),
    ended: scene(view(true)),
    record: { ...view(true), proof, deck: deck.join(" ") },
  };
}
