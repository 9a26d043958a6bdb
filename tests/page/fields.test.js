import assert from "node:assert/strict";
import { test } from "node:test";
import { causeIn, fieldsAt, toFields, toSettings } from "../../src/caribbean_stud/web/static/lab/fields.js";

const PLAIN = {
  name: "1,5",
  max_ante: "1000.00",
  max_payout: false,
  raise_pays: { pair: "1 to 1", flush: "3 to 2" },
  jackpot: false,
  bonus_pays: false,
};
const BONUS = { ...PLAIN, bonus_pays: { flush: "15 to 1" } };

test("a table goes to fields and back, the short way", () => {
  const expected = { ...PLAIN, max_ante: "1,000", raise_pays: { pair: "1", flush: "3 to 2" } };
  delete expected.max_payout;
  assert.deepEqual(toSettings(toFields(PLAIN, [BONUS])), expected);
});

test("a side bet that is turned on has another table's terms, and blanks don't pay", () => {
  const edits = {
    has_bonus_pays: true,
    "rules.bonus_pays.pair": " ",
    "rules.max_ante": "10,50",
    "rules.qualifier": "",
  };
  const settings = toSettings({ ...toFields(PLAIN, [BONUS]), ...edits });
  assert.deepEqual(settings.bonus_pays, { flush: "15" });
  assert.equal(settings.max_ante, "10.50");
  assert.equal("qualifier" in settings, false);
});

test("a blank is left out, unless a table can't do without it", () => {
  const blanks = ["exchange_fee", "jackpot.compulsory", "jackpot.envy.flush", "jackpot.seed", "raise_pays.pair"];
  const values = { has_jackpot: true, ...Object.fromEntries(blanks.map((name) => [`rules.${name}`, ""])) };
  assert.deepEqual(toSettings(values), {
    jackpot: { envy: {}, seed: "" },
    raise_pays: { pair: "" },
    bonus_pays: false,
  });
});

test("the bonus's limits go only with the bonus", () => {
  const fields = toFields({ ...BONUS, max_bonus: "25.00" }, []);
  assert.equal(toSettings(fields).max_bonus, "25");
  assert.equal("max_bonus" in toSettings({ ...fields, has_bonus_pays: false }), false);
});

test("a path finds whole keys only", () => {
  const names = ["ante", "rules.pays.straight_flush", "rules.pays.straight"];
  assert.deepEqual(fieldsAt(names, ["rules", "pays", "straight"]), ["rules.pays.straight"]);
  assert.deepEqual(fieldsAt(names, ["rules"]), names.slice(1));
  assert.deepEqual(fieldsAt(names, ["meter"]), []);
});

test("a cause has no path and no raw keys, but quotes what was typed", () => {
  assert.equal(
    causeIn("'rules': pays: a gap: two_pair can't pay 'a_b'", ["rules", "pays"]),
    "A gap: two pair can't pay 'a_b'.",
  );
});
