// What can be said of a past round, from the house's record and this browser's own note of it.
import { hex, sha256, unhex } from "./sha256.js";
import { ALGORITHM, shuffle } from "./shuffle.js";
import { inAnyOrder, sightings } from "./witness.js";

/** @import { Sighting } from "./witness.js" */
/**
 * @typedef {object} Finding
 * @property {"fair" | "consistent" | "failed"} verdict
 * @property {[text: string, holds: boolean][]} claims
 * @property {string} [caveat] What the claims leave unproved.
 * @property {string[]} deck
 */

const NO_NOTE =
  "This browser has no full record of that bet and deal, so it took the house's word for the hash, seeds and seats.";
const UNDEALT =
  "This browser never saw the bet before this one dealt. That happens when a bet is refused or a tab is closed, " +
  "but a house could also throw away a deck that way.";

/** Every sighting that this deck allows. @param {string[]} deck @param {string[]} seats @returns {Sighting[]} */
function dealtFrom(deck, seats) {
  /** @param {number} place */
  const packet = (place) => deck.slice(5 * place, 5 * place + 5);
  /** @param {string} what @param {string[]} cards @returns {Sighting} */
  const shown = (what, cards) => [what, inAnyOrder(cards.join(" "))];
  const hands = seats.flatMap((seat, place) => {
    const [cards, draw] = [packet(place), deck[5 * (seats.length + 1) + place]];
    const exchanged = cards.map((_, index) => shown(`seat ${seat} after its exchange`, cards.with(index, draw)));
    return [shown(`seat ${seat}`, cards), shown(`seat ${seat}'s draw`, [draw]), ...exchanged];
  });
  const dealer = packet(seats.length);
  return [...hands, shown("dealer", dealer), ["upcard", dealer[0]], ["seats", seats.join(" ")]];
}

/**
 * @param {number} id The round that was asked for.
 * @param {Api.Replay} record
 * @param {import("./witness.js").Note} [note]
 * @returns {Finding}
 */
export function check(id, { proof, round, play, deck: claimed }, note) {
  const unseeded = proof.unseeded ?? [];
  const seats = [...Object.keys(proof.seeds), ...unseeded.map(String)].sort();
  const wellFormed =
    /^[0-9a-f]{64}$/.test(proof.secret) &&
    seats.every((seat, index) => /^[1-7]$/.test(seat) && seat !== seats[index - 1]);
  if (round.id !== id || proof.algorithm !== ALGORITHM || !wellFormed || !round.dealer) {
    return { verdict: "failed", claims: [["The house shows a whole proof of this round", false]], deck: [] };
  }
  const [deck, hash] = [shuffle(proof.secret, proof.seeds), hex(sha256(unhex(proof.secret)))];
  const ownSeat = String(note?.seat ?? play.seat);
  const allowed = new Set([...dealtFrom(deck, seats), ["own seat", ownSeat]].map(String));
  /** @param {Sighting[]} seen */
  const agree = (seen) => seen.every((sighting) => allowed.has(String(sighting)));

  /** @type {Finding["claims"]} */
  const claims = [
    ["The secret matches the record's hash", hash === proof.commitment && hash === round.commitment],
    ["The secret and seeds give this deck", deck.join(" ") === claimed],
    ["That deck deals the record's hands to its seats", agree(sightings(round, play))],
  ];
  if (note) {
    claims.push(
      ["That is the hash that this browser saw before you bet", hash === note.commitment],
      ["Your seed went into the shuffle", proof.seeds[ownSeat] === note.seed],
    );
  }
  const computers = note?.computers ?? [];
  if (note && unseeded.length + computers.length) {
    // Seats decide who gets which cards, so a house that could move one after the bet would have a choice of hands.
    const mayBeUnseeded = new Set([...computers, ...((note.inTournament && note.seated) || [])]);
    const fixed = new Set(computers).isSubsetOf(new Set(unseeded)) && mayBeUnseeded.isSupersetOf(new Set(unseeded));
    claims.push(["The computers' seats are those that were shown before you bet", fixed]);
  }
  if (note?.seen) {
    const { seating = [], cards = [] } = Object.groupBy(note.seen, ([what]) =>
      what === "seats" || what === "own seat" ? "seating" : "cards",
    );
    claims.push(
      ["The seeds are those of the seats that you saw dealt", agree(seating)],
      ["Every card that you were shown came from that deck, in its turn", agree(cards)],
    );
  }

  if (!claims.every(([, holds]) => holds)) return { verdict: "failed", claims, deck };
  if (!note?.seen) return { verdict: "consistent", claims, deck, caveat: NO_NOTE };
  if (note.followsUndealt) return { verdict: "consistent", claims, deck, caveat: UNDEALT };
  // A seat that stayed out counts too: it could have chosen to, knowing the deck.
  const present = new Set([...seats, ...(note.seated ?? []).map(String)]);
  const others = [...present].filter((seat) => seat !== ownSeat && !computers.includes(Number(seat))).sort();
  if (!others.length) return { verdict: "fair", claims, deck };
  const who = new Intl.ListFormat("en", { type: "disjunction" }).format(others);
  return { verdict: "fair", claims, deck, caveat: `That holds unless seat ${who} was working with the house.` };
}
