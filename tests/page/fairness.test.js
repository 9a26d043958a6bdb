import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { check } from "../../src/caribbean_stud/web/static/table/fairness/check.js";
import { hex, hmac, sha256 } from "../../src/caribbean_stud/web/static/table/fairness/sha256.js";
import { shuffle } from "../../src/caribbean_stud/web/static/table/fairness/shuffle.js";
import { Witness } from "../../src/caribbean_stud/web/static/table/fairness/witness.js";
import { betting, deal, hashOf, secretOf } from "./house.js";

const [SECRET, OTHER] = [secretOf("promised"), secretOf("swapped in")];

function newStorage() {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}
const newWitness = (storage = newStorage()) => new Witness(storage, "me");

/** Shows a witness a round, and checks it. */
function watch(witness, { dealt, ended, record }, id = 1) {
  witness.see(dealt);
  witness.see(ended);
  return check(id, record, witness.noteOf(id));
}

/** Bets on SECRET, and lets `house` answer the seed with a round. */
function play(house) {
  const witness = newWitness();
  return watch(witness, house(witness.bet(betting(SECRET)).seed));
}

const alone = (seed, more) => deal({ secret: SECRET, seeds: { 4: seed }, ...more });
const withOthers = (seed) => deal({ secret: SECRET, seeds: { 3: "a", 4: seed, 5: "b" } });
const altered = (house, change) => (seed) => {
  const round = house(seed);
  change(round, seed);
  return round;
};

test("the hashes agree with Node's at every length round a block's edge", () => {
  for (let length = 0; length < 200; length++) {
    const bytes = Uint8Array.from({ length }, (_, index) => index * 7 + length);
    const key = bytes.slice(0, 32);
    assert.equal(hex(sha256([...bytes])), createHash("sha256").update(bytes).digest("hex"));
    assert.equal(hex(hmac([...key], [...bytes])), createHmac("sha256", key).update(bytes).digest("hex"));
  }
});

test("the shuffle gives the manual's test vectors", () => {
  const manual = readFileSync(new URL("../../docs/fairness.md", import.meta.url), "utf8");
  const vectors = [...manual.matchAll(/secret +(\w{64})\n.*\nseeds +(.*)\ndeck +(.*\n.*)/g)];
  assert.equal(vectors.length, 3);
  for (const [, secret, seeds, deck] of vectors) {
    assert.deepEqual(shuffle(secret, JSON.parse(`{${seeds.replace(/(\d):/g, '"$1":')}}`)), deck.split(/\s+/));
  }
});

test("an honest round is fair, and in company says whom that trusts", () => {
  assert.deepEqual([play(alone).verdict, play(alone).caveat], ["fair", undefined]);
  assert.equal(play(withOthers).verdict, "fair");
  assert.match(play(withOthers).caveat, /unless seat 3 or 5/);
});

/** Bets at this table, and is dealt with these seats unseeded and these other seeds. */
function among(table, unseeded, seeds = {}, witness = newWitness()) {
  const { seed } = witness.bet(betting(SECRET, table));
  return watch(witness, deal({ secret: SECRET, seeds: { ...seeds, 4: seed }, unseeded }));
}

test("a lone player among computers has to trust nobody", () => {
  const { verdict, caveat } = among({ computers: [1, 3, 7] }, [1, 3, 7]);
  assert.deepEqual([verdict, caveat], ["fair", undefined]);
  assert.match(among({ computers: [3], others: [5] }, [3], { 5: "b" }).caveat, /unless seat 5 was/);
});

test("a house that moves, adds, drops, doubles or seeds a computer after the bet is caught", () => {
  for (const [unseeded, seeds] of [[[5]], [[2, 3]], [[]], [[3, 3]], [[3, 4]], [[], { 3: "x" }], [[3], { 3: "x" }]]) {
    assert.equal(among({ computers: [3] }, unseeded, seeds).verdict, "failed", JSON.stringify([unseeded, seeds]));
  }
  assert.equal(among({}, [3]).verdict, "failed");
});

test("only a tournament's clock may ante for a person, who must then be trusted", () => {
  const table = { computers: [5], others: [3] };
  assert.equal(among(table, [3, 5]).verdict, "failed");
  assert.match(among({ ...table, tournament: {} }, [3, 5]).caveat, /unless seat 3 was/);
  assert.equal(among({ ...table, tournament: {} }, [2, 3, 5]).verdict, "failed");
});

test("computers that change between two tries at one deck leave it unproved", () => {
  const witness = newWitness();
  witness.bet(betting(SECRET, { computers: [3] }));
  witness.refused();
  assert.equal(among({ computers: [5] }, [5], {}, witness).verdict, "consistent");
});

test("a seat that stayed out of the round must be trusted too", () => {
  const witness = newWitness();
  const { seed } = witness.bet(betting(SECRET, { others: [5] }));
  assert.match(watch(witness, alone(seed)).caveat, /unless seat 5 /);
});

test("an exchange, the player's or a neighbour's, must bring that seat's own card from the deck", () => {
  const verdict = (place, position) =>
    play(
      altered(withOthers, ({ ended, record }) => {
        for (const [round, own] of [
          [ended.table.round, ended.you.play],
          [record.round, record.play],
        ]) {
          const seat = round.seats[place];
          const [discard, drawn] = [seat.hand.cards.slice(0, 2), record.deck.split(" ")[position]];
          const cards = seat.hand.cards.replace(discard, drawn);
          Object.assign(seat, { fee: "10.00", hand: { cards, arranged: cards } });
          if (seat.seat === own.seat) Object.assign(own, { discard, drawn, hand: seat.hand });
        }
      }),
    ).verdict;
  assert.deepEqual(
    [verdict(0, 20), verdict(1, 21), verdict(0, 21), verdict(1, 20)],
    ["fair", "fair", "failed", "failed"],
  );
});

const CHEATS = {
  "swaps its secret, and rewrites the hash": [(seed) => alone(seed, { secret: OTHER }), /saw before/],
  "swaps its secret, and keeps the hash": [
    altered(
      (seed) => alone(seed, { secret: OTHER }),
      ({ record }) => (record.proof.commitment = record.round.commitment = hashOf(SECRET)),
    ),
    /record's hash/,
  ],
  "uses another seed": [() => alone("chosen"), /Your seed/],
  "drops the seed's random part": [(seed) => alone(seed.slice(0, -32)), /Your seed/],
  "moves the player to a better seat": [(seed) => alone(seed, { seeds: { 2: seed }, seat: 2 }), /Your seed/],
  "gives the player's seed to a neighbour": [(seed) => alone(seed, { seeds: { 3: seed, 4: "x" } }), /Your seed/],
  "adds a seed for a seat that nobody saw": [
    altered(withOthers, ({ dealt, ended }) => {
      for (const { table } of [dealt, ended]) table.round.seats = [table.round.seats[1]];
    }),
    /seats that you saw/,
  ],
  "shows a seat only after the deal": [altered(withOthers, ({ dealt }) => dealt.table.round.seats.pop()), /you saw/],
  "leaves out a seat that was dealt": [
    altered(alone, ({ dealt }) => dealt.table.round.seats.push({ seat: 5, hand: null })),
    /seats that you saw/,
  ],
  "hides a seed under a seat that can't be": [(seed) => alone(seed, { seeds: { 4: seed, 260: "x" } }), /whole proof/],
  "stacks the deck": [(seed) => alone(seed, { deck: shuffle(OTHER, {}) }), /give this deck/],
  "deals a stacked deck, and records the fair one": [
    (seed) => ({ ...alone(seed, { deck: shuffle(OTHER, {}) }), record: alone(seed).record }),
    /Every card/,
  ],
  "lays out other cards than it lists": [
    altered(alone, ({ dealt }) => (dealt.you.play.hand.arranged = "2c 3c 4c 5c 7d")),
    /Every card/,
  ],
  "turns up another of the dealer's cards": [
    altered(alone, ({ dealt, record }) => (dealt.table.round.upcard = record.round.dealer.cards.slice(-2))),
    /Every card/,
  ],
  "shows a better dealer's hand than it records": [
    altered(alone, ({ ended }) => (ended.table.round.dealer.cards = "As Ks Qs Js Ts")),
    /Every card/,
  ],
  "shows a false hand in a scene that leaves the player out": [
    altered(alone, ({ ended }) => {
      ended.you.play = null;
      ended.table.round.dealer.arranged = "As Ks Qs Js Ts";
    }),
    /Every card/,
  ],
  "shows a neighbour a false hand": [
    altered(withOthers, ({ ended }) => (ended.table.round.seats[0].hand.arranged = "As Ks Qs Js Ts")),
    /Every card/,
  ],
  "records a dealer's hand that the deck doesn't deal": [
    altered(alone, ({ record }) => (record.round.dealer.cards = "As Ks Qs Js Ts")),
    /record's hands/,
  ],
  "answers with another round": [altered(alone, ({ record }) => record.round.id++), /whole proof/],
  "names another shuffle": [altered(alone, ({ record }) => (record.proof.algorithm = "mine")), /whole proof/],
  "pads its secret": [altered(alone, ({ record }) => (record.proof.secret += "0")), /whole proof/],
};
for (const [name, [house, claim]] of Object.entries(CHEATS)) {
  test(`a house that ${name} is caught`, () => {
    const { verdict, claims } = play(house);
    assert.equal(verdict, "failed");
    assert.match(claims.flatMap(([text, holds]) => (holds ? [] : [text])).join(), claim);
  });
}

test("a round that this browser didn't bet on is only consistent", () => {
  assert.equal(watch(newWitness(), alone("another device's")).verdict, "consistent");
});

test("a refused bet, or one lost from sight, isn't blamed for another device's round", () => {
  for (const [lapse, secret] of [
    ["refused", SECRET],
    ["lookedAway", OTHER],
  ]) {
    const witness = newWitness();
    witness.bet(betting(SECRET));
    witness[lapse]();
    assert.equal(watch(witness, alone("another device's", { secret })).verdict, "consistent");
  }
});

test("a house gets no second deck by refusing a bet", () => {
  const witness = newWitness();
  const { seed } = witness.bet(betting(SECRET));
  witness.refused();
  assert.equal(witness.bet(betting(SECRET)).seed, seed);
  assert.equal(watch(witness, alone(seed)).verdict, "fair");
});

test("a house that refuses a bet, then offers another hash or seat, is not called fair", () => {
  for (const [secret, seat] of [
    [OTHER, 4],
    [SECRET, 2],
  ]) {
    const witness = newWitness();
    witness.bet(betting(SECRET));
    witness.refused();
    const { seed } = witness.bet(betting(secret, { seat }));
    const { verdict, caveat } = watch(witness, deal({ secret, seat, seeds: { [seat]: seed } }));
    assert.equal(verdict, "consistent");
    assert.match(caveat, /throw away a deck/);
  }
});

test("a hash that comes round again gets a new seed, but a tab that missed the deal repeats its own", () => {
  const witness = newWitness();
  const { seed } = witness.bet(betting(SECRET));
  watch(witness, alone(seed));
  assert.equal(witness.bet(betting(SECRET)).seed, seed);
  assert.notEqual(witness.bet(betting(SECRET, { after: 1 })).seed, seed);
});

test("a reload between the bet and the deal keeps the note", () => {
  const storage = newStorage();
  const { seed } = newWitness(storage).bet(betting(SECRET));
  assert.equal(watch(newWitness(storage), alone(seed)).verdict, "fair");
});

test("a note from release 1.0 still catches a swap, but has too little to say fair", () => {
  const storage = newStorage();
  storage.setItem("seeds me", JSON.stringify([{ commitment: hashOf(SECRET), seed: "old", round: 1 }]));
  assert.equal(watch(newWitness(storage), alone("old")).verdict, "consistent");
  assert.equal(watch(newWitness(storage), alone("old", { secret: OTHER })).verdict, "failed");
});

test("any phrase survives a reload, and makes a seed that the server takes", () => {
  const storage = newStorage();
  for (const [phrase, start] of [
    ["señor ♠", "señor ♠"],
    ["a\u00a0b\u200dc\t", "a b c"],
    ["🂡".repeat(40), "🂡".repeat(31)],
  ]) {
    newWitness(storage).phrase = phrase;
    const seeds = [SECRET, OTHER].map((secret) => newWitness(storage).bet(betting(secret)).seed);
    assert.notEqual(seeds[0], seeds[1]);
    for (const seed of seeds) assert.match(seed, new RegExp(`^${start} [0-9a-f]{32}$`));
  }
});
