import assert from "node:assert/strict";
import { test } from "node:test";
import { buttonsFor } from "../../src/caribbean_stud/web/static/table/buttons.js";
import { Draft } from "../../src/caribbean_stud/web/static/table/draft.js";

const RULES = { min_ante: "1.00", max_ante: "100.00", jackpot: { bet: "1.00" }, bonus_pays: {} };

test("a draft has only the table's bets, and opens within its limits", () => {
  const draft = new Draft({ min_ante: "25.00", max_ante: "500.00", jackpot: false, bonus_pays: false });
  assert.deepEqual([draft.wagers, draft.request], [["ante"], { ante: "25.00" }]);
});

test("chips add up to the limit, and a bet of one price goes on and off", () => {
  const draft = new Draft(RULES);
  draft.pick(2500, true);
  for (const wager of ["ante", "bonus", "jackpot"]) draft.add(wager);
  assert.deepEqual(draft.request, { ante: "50.00", jackpot: true, bonus: "25.00" });
  draft.add("jackpot");
  assert.equal(draft.pick(10000, true), "The most on this spot is 100.");
  assert.deepEqual(draft.request, { ante: "50.00", bonus: "25.00" });
  draft.undo();
  assert.equal(draft.request.jackpot, true);
});

test("after a round the bet is repeated, and a touched spot starts afresh", () => {
  const draft = new Draft(RULES);
  draft.dealt({ ante: 2000, jackpot: 100, bonus: 0 });
  assert.deepEqual(draft.request, { ante: "20.00", jackpot: true });
  draft.add("ante");
  assert.deepEqual(draft.request, { ante: "5.00", jackpot: true });
});

test("a compulsory bet stays on, and the bonus has its own limit", () => {
  const draft = new Draft({ ...RULES, max_bonus: "5.00", jackpot: { bet: "1.00", compulsory: true } });
  draft.clear();
  assert.match(draft.add("jackpot"), /every ante/);
  assert.deepEqual([draft.add("bonus"), draft.add("bonus")], [null, "The most on this spot is 5."]);
  assert.deepEqual(draft.request, { jackpot: true, bonus: "5.00" });
});

test("the buttons are the moves that the round offers", () => {
  const labels = (phase, actions, chair = {}) => {
    const table = { phase, chairs: [{ seat: 4, ...chair }], round: { seats: [{ seat: 4, raise_stake: "20.00" }] } };
    const you = {
      seat: 4,
      bet: chair.bet,
      may_bet: phase === "betting" && !chair.bet,
      covers_a_bet: true,
      play: { seat: 4, actions },
    };
    return buttonsFor({ table, you }, new Draft(RULES)).map(({ label }) => label);
  };
  assert.deepEqual(labels("betting", []), ["Undo", "Clear", "Rebet", "Deal 10"]);
  assert.deepEqual(labels("betting", [], { bet: {} }), ["Take back", "Waiting…"]);
  assert.deepEqual(labels("deciding", ["raise", "fold"]), ["Hint", "Fold", "Raise 20"]);
  assert.deepEqual(labels("deciding", ["fold"]), ["Hint", "Fold"]);
  assert.deepEqual(labels("declaring", ["declare", "pass"]), ["Pass", "Declare jackpot hand"]);
  assert.deepEqual(labels("deciding", [], { sitting_out: true }), ["Deal me in next round"]);
});
