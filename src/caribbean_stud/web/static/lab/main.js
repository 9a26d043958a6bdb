// Chooses the table, and shows one part of the lab at a time.
import { get, Refusal } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { byId, el, fill } from "../lib/dom.js";
import { load, save } from "../lib/preferences.js";
import { aceKing } from "./ace-king.js";
import { Draft } from "./draft.js";
import { calculator } from "./hand.js";
import { editor } from "./paytable.js";
import { risk } from "./risk.js";
import { strategies } from "./strategies.js";

const BUILDERS = {
  "#hand": calculator,
  "#paytable": editor,
  "#strategies": strategies,
  "#ace-king": aceKing,
  "#risk": risk,
};

function wireChoice(draft, onChosen) {
  const choice = byId("table-choice");
  draft.onChange = () => {
    const own = draft.edited && el("option", { value: "" }, `${draft.form.values["rules.name"]} (edited)`);
    fill(
      choice,
      own,
      draft.offers.map(({ key }) => el("option", { value: key }, key)),
    );
    choice.value = draft.edited ? "" : draft.form.values.origin;
  };
  choice.onchange = async () => {
    const answers = [
      ["Keep my edits", false],
      ["Replace them", true],
    ];
    const question = el("p", "Starting from ", el("bdi", choice.value), " replaces the table that you edited.");
    if (draft.edited && !(await ask("Replace your edits?", question, answers))) return draft.onChange();
    draft.startFrom(choice.value);
    onChosen();
  };
  draft.onChange();
}

async function start() {
  const draft = new Draft(await get("/lobby"));
  const built = {};
  const open = () => {
    const hash = [location.hash, load(localStorage, "lab.part"), "#hand"].find((each) => each in BUILDERS);
    history.replaceState(null, "", hash);
    save(localStorage, "lab.part", hash);
    for (const link of byId("parts").children) link.ariaCurrent = link.hash === hash ? "page" : null;
    built[hash] ??= BUILDERS[hash](draft);
    fill(byId("part"), built[hash].part);
    built[hash].refresh();
  };
  wireChoice(draft, open);
  addEventListener("hashchange", open);
  open();
}

start().catch(async (error) => {
  if (!(error instanceof Refusal)) throw error;
  await ask("The lab isn't ready", el("p", error.message), [["Try again", true]]);
  location.reload();
});
