// The shuffle of docs/fairness.md, written a second time on purpose: this check trusts nothing of the server's.
import { bigEndian, hmac, unhex } from "./sha256.js";

export const ALGORITHM = "caribbean-stud/shuffle/1";
/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} secret @param {Record<string, string>} seeds @returns {Generator<number, never>} */
function* stream(secret, seeds) {
  const message = [...utf8(ALGORITHM)];
  for (const [seat, seed] of Object.entries(seeds)) {
    message.push(Number(seat), ...bigEndian(utf8(seed).length).slice(2), ...utf8(seed));
  }
  for (let block = 0; ; block++) yield* hmac(unhex(secret), [...message, ...bigEndian(block)]);
}

/** @param {string} secret @param {Record<string, string>} seeds By seat. */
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
