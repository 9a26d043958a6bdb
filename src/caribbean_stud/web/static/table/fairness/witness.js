// The browser's own record of each bet: what it knew before, and every card that it was shown after.
import { hex } from "./sha256.js";

/**
 * @typedef {object} Note
 * @property {string} commitment The hash, as it was shown before the bet.
 * @property {string} seed
 * @property {number} seat
 * @property {number[]} [seated] Every seat that a person had at the bet.
 * @property {number[]} [computers] The seats that were to get cards and add no seed.
 * @property {boolean} [inTournament] So the clock may ante for a person, who then adds no seed.
 * @property {number} after The round that was on the felt at the bet.
 * @property {boolean} followsUndealt The seed before this one was sent, and not seen dealt.
 * @property {boolean} [refused]
 * @property {number} [round]
 * @property {Sighting[]} [seen] Missing until the deal, and in the notes of release 1.0.
 */
/** @typedef {[what: string, shown: string]} Sighting Such as ["seats", "3 4"], ["upcard", "As"] or ["seat 4", a hand]. */

const KEPT = 500;
const RANDOM_BYTES = 16;
/** A seed has 64 characters at most: the phrase, a space and the random part. */
export const PHRASE_LENGTH = 64 - 1 - 2 * RANDOM_BYTES;

/** @param {string} cards */
export const inAnyOrder = (cards) => cards.split(" ").sort().join(" ");

/** @param {string} cards The player's own. @param {Api.PlayView} play */
export const beforeExchange = (cards, { discard, drawn }) => (discard && drawn ? cards.replace(drawn, discard) : cards);

/** All that a view of a round says about its deal. @param {Api.RoundView} round @param {Api.PlayView | null} play @returns {Sighting[]} */
export function sightings(round, play) {
  /** @param {string} what @param {Api.NamedHand | null} hand @returns {Sighting[]} */
  const both = (what, hand) => (hand ? [hand.cards, hand.arranged].map((cards) => [what, inAnyOrder(cards)]) : []);
  /** @param {number} seat @param {unknown} exchanged */
  const holder = (seat, exchanged) => `seat ${seat}${exchanged ? " after its exchange" : ""}`;
  /** @type {Sighting[]} */
  const own = play ? [["own seat", String(play.seat)], ...both(holder(play.seat, play.drawn), play.hand)] : [];
  if (play?.drawn) {
    own.push(
      [`seat ${play.seat}'s draw`, play.drawn],
      [`seat ${play.seat}`, inAnyOrder(beforeExchange(play.hand.cards, play))],
    );
  }
  return [
    ["seats", round.seats.map(({ seat }) => seat).join(" ")],
    ["upcard", round.upcard ?? ""],
    ...own,
    ...both("dealer", round.dealer),
    ...round.seats.flatMap(({ seat, hand, fee }) => both(holder(seat, fee), hand)),
  ];
}

/** The house would know a repeated seed before it chose its secret, so a phrase alone is never one. @param {string} phrase */
function freshSeed(phrase) {
  const printable = [...phrase.replace(/[\p{C}\p{Z}]/gu, " ").trim()].slice(0, PHRASE_LENGTH).join("");
  return `${printable} ${hex(crypto.getRandomValues(new Uint8Array(RANDOM_BYTES)))}`.trim();
}

export class Witness {
  /** This tab has followed the table without a break since it bet, so the next deal must be that bet's. */
  #watching = false;
  #storage;
  #player;

  /** @param {Pick<Storage, "getItem" | "setItem">} storage Shared by all tabs. @param {string} player */
  constructor(storage, player) {
    this.#storage = storage;
    this.#player = player;
  }

  get phrase() {
    return this.#storage.getItem(`phrase ${this.#player}`) ?? "";
  }

  set phrase(text) {
    this.#storage.setItem(`phrase ${this.#player}`, text);
  }

  /** Oldest first. @returns {Note[]} */
  get notes() {
    return JSON.parse(this.#storage.getItem(`seeds ${this.#player}`) ?? "[]");
  }

  /** @param {Note[]} notes */
  #keep(notes) {
    this.#storage.setItem(`seeds ${this.#player}`, JSON.stringify(notes.slice(-KEPT)));
  }

  /** The hash and seed to send with a bet on this scene. @param {Api.Scene} scene */
  bet({ table: { commitment, round, chairs, computer_seats: computers, tournament }, you: { seat } }) {
    const { notes } = this;
    const [last, after] = [notes.at(-1), round?.id ?? 0];
    // A second try keeps its seed, even from a tab that has missed the deal: a new one would give the house a choice.
    const sameDeal =
      last?.commitment === commitment && last.seat === seat && `${last.computers ?? []}` === `${computers}`;
    const retry = sameDeal && (last.round ?? Infinity) > after;
    const followsUndealt = last !== undefined && last.round === undefined;
    const seated = chairs.map((chair) => chair.seat).filter((each) => !computers.includes(each));
    const company = { seated, computers, inTournament: Boolean(tournament) };
    /** @type {Note} */
    const note = retry ? last : { commitment, seed: freshSeed(this.phrase), seat, ...company, after, followsUndealt };
    note.refused = false;
    this.#keep(retry ? notes : [...notes, note]);
    this.#watching = true;
    return { commitment, seed: note.seed };
  }

  /** The bet was turned down, or taken back. The server has seen the seed all the same, so the note stays. */
  refused() {
    const { notes } = this;
    this.#keep(notes.map((note) => (note === notes.at(-1) ? { ...note, refused: true } : note)));
  }

  lookedAway() {
    this.#watching = false;
  }

  /** Notes what a scene shows of the player's round. Nothing that was noted is ever replaced. @param {Api.Scene} scene */
  see({ table: { round }, you: { play } }) {
    if (!round) return;
    const { notes } = this;
    const note = (play && this.#awaiting(notes, round)) ?? notes.findLast((each) => each.round === round.id);
    if (!note || (note.round && !note.seen)) return;
    const before = note.seen ?? [];
    const seen = new Map([...before, ...sightings(round, play)].map((each) => [each.join(), each]));
    if (seen.size === before.length) return;
    Object.assign(note, { round: round.id, seen: [...seen.values()] });
    this.#keep(notes);
  }

  /** A deal goes with the bet that came before it, whatever hash the house now gives it. @param {Note[]} notes @param {Api.RoundView} round */
  #awaiting(notes, { id, commitment }) {
    const last = notes.at(-1);
    const awaited = last && last.round === undefined && !last.refused && id > last.after;
    return awaited && (this.#watching || last.commitment === commitment) ? last : undefined;
  }

  /** @param {number} round */
  noteOf(round) {
    return this.notes.findLast((note) => note.round === round);
  }
}
