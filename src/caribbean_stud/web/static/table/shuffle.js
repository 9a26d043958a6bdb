// The shuffle of docs/fairness.md, written a second time on purpose: this check trusts nothing of the server's.
import { bigEndian, hex, hmac, sha256, unhex } from "./sha256.js";

const ALGORITHM = "caribbean-stud/shuffle/1";
const utf8 = (text) => new TextEncoder().encode(text);

function* stream(secret, seeds) {
  const message = [...utf8(ALGORITHM)];
  for (const [seat, seed] of Object.entries(seeds)) {
    message.push(Number(seat), ...bigEndian(utf8(seed).length).slice(2), ...utf8(seed));
  }
  for (let block = 0; ; block++) yield* hmac(unhex(secret), [...message, ...bigEndian(block)]);
}

export function shuffle(secret, seeds) {
  const deck = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
  const bytes = stream(secret, seeds);
  for (let size = 52; size > 1; size--) {
    let byte;
    do byte = bytes.next().value;
    while (byte >= 256 - (256 % size));
    [deck[size - 1], deck[byte % size]] = [deck[byte % size], deck[size - 1]];
  }
  return deck;
}

/** Each claim about a past round, with whether it holds. `kept` is this browser's own record of the bet. */
export function check({ proof, round, play, deck: claimed }, kept) {
  const deck = shuffle(proof.secret, proof.seeds);
  const seats = Object.keys(proof.seeds).map(Number);
  const packet = (index) => deck.slice(5 * index, 5 * index + 5).join(" ");
  const [hand, dealer] = [packet(seats.indexOf(play.seat)), packet(seats.length)];
  const asSeen = !kept?.hand || (kept.hand === hand && dealer.startsWith(kept.upcard));
  const claims = [
    [
      "The secret matches the hash shown before the bet",
      hex(sha256(unhex(proof.secret))) === (kept ?? proof).commitment,
    ],
    kept && ["Your seed went into the shuffle", proof.seeds[play.seat] === kept.seed],
    ["The secret and seeds give this deck", deck.join(" ") === claimed],
    ["That deck deals your hand and the dealer's", hand === play.hand.cards && dealer === round.dealer.cards && asSeen],
  ];
  return { deck, claims: claims.filter(Boolean) };
}
