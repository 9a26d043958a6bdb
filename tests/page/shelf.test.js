import assert from "node:assert/strict";
import { test } from "node:test";
import { Shelf } from "../../src/caribbean_stud/web/static/lab/shelf.js";

class Storage extends Map {
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index];
  getItem = (key) => this.get(key) ?? null;
  setItem = this.set;
  removeItem = this.delete;
}

const names = (shelf) => shelf.tables.map(({ values }) => values.name).sort();

test("a tab goes on with its own table after a reload", () => {
  const [shared, tab] = [new Storage(), new Storage()];
  const before = new Shelf(shared, tab);
  const key = before.keep("progressive", { name: "first" });
  before.suspend();
  assert.equal(new Shelf(shared, tab).keep(key, { name: "second" }), key);
  assert.deepEqual(names(before), ["second"]);
});

test("a duplicated tab edits a copy", () => {
  const [shared, tab] = [new Storage(), new Storage()];
  const first = new Shelf(shared, tab);
  const key = first.keep("progressive", { name: "mine" });
  first.suspend();
  first.resume();
  new Shelf(shared, new Storage(tab)).keep(key, { name: "copy" });
  assert.deepEqual(names(first), ["copy", "mine"]);
  first.discard(key);
  assert.deepEqual(names(first), ["copy"]);
});

test("the one table that release 1.0 kept is on the shelf", () => {
  const shared = new Storage([
    ["lab.paytable", '{"name": "old", "edited": true}'],
    ["lab.hand", '{"edited": true}'],
  ]);
  assert.deepEqual(names(new Shelf(shared, new Storage())), ["old"]);
});
