import assert from "node:assert/strict";
import { test } from "node:test";
import * as format from "../../src/caribbean_stud/web/static/lib/format.js";

const CASES = {
  typedAmount: [
    ...["10.50", "10", "1,000", "1,000.50", "12,345,678", "", "ten", "1,0000", "1,2,3"].map((same) => [same, same]),
    ["10,50", "10.50"],
    [" 10,5 ", "10.5"],
    [",5", "0.5"],
    ["10,", "10"],
    ["1.000,50", "1000.50"],
    ["1,000,50", "1000.50"],
  ],
  toCents: [
    ["-30.05", -3005],
    ["0.29", 29],
  ],
  fromCents: [
    [29, "0.29"],
    [-3005, "-30.05"],
  ],
  money: [
    ["-1234567.80", "−1,234,567.80"],
    ["999.00", "999.00"],
  ],
  brief: [
    ["1000.00", "1,000"],
    ["10.50", "10.50"],
  ],
  signed: [
    ["5.00", "+5.00"],
    ["0.00", "0.00"],
    ["-5.00", "−5.00"],
  ],
  trend: [
    ["0.01", "up"],
    ["0.00", "even"],
    ["-0.01", "down"],
  ],
  sentence: [
    ["too low", "Too low."],
    ["is it?", "Is it?"],
  ],
  label: [["three_of_a_kind", "Three of a kind"]],
  cardNames: [["As Td 2c", "ace of spades, 10 of diamonds, 2 of clubs"]],
};

for (const [name, convert] of Object.keys(CASES).map((name) => [name, Reflect.get(format, name)])) {
  test(name, () => {
    for (const [given, expected] of CASES[name]) assert.equal(convert(given), expected);
  });
}
