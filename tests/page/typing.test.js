import assert from "node:assert/strict";
import { test } from "node:test";
import { payment, toggleSeat } from "../../src/caribbean_stud/web/static/drills/typing.js";

test("seats are picked in order, however they were typed", () => {
  assert.equal(toggleSeat("", "3"), "3");
  assert.equal(toggleSeat("75", "2"), "7 5 2");
  assert.equal(toggleSeat("7, 5 2", "5"), "7 2");
  assert.equal(toggleSeat("non", "1"), "1");
});

test("a payment may start with the word pay, and use a decimal comma", () => {
  const typed = ["pay 50", "Pay50", "pay 10,50", "1,400", "push", "p", "pay"];
  assert.deepEqual(typed.map(payment), ["50", "50", "10.50", "1,400", "push", "p", "pay"]);
});
