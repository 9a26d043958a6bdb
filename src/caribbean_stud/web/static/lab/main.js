// Chooses the table, and shows one part of the lab at a time.
import { get, Refusal } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { byId, el, fill } from "../lib/dom.js";
import { leaveWhenChosen } from "../lib/menu.js";
import { load, save } from "../lib/preferences.js";
import { aceKing } from "./ace-king.js";
import { Draft } from "./draft.js";
import { calculator } from "./hand.js";
import { editor } from "./paytable.js";
import { unfoldFilled } from "./pieces.js";
import { risk } from "./risk.js";
import { Shelf } from "./shelf.js";
import { strategies } from "./strategies.js";

/** @import { Form } from "./form.js" */

/** @typedef {{ part: HTMLElement, form: Form, refresh: () => unknown }} Part */

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

/** @type {Record<string, (draft: Draft) => Part>} */
const BUILDERS = {
  "#hand": calculator,
  "#paytable": editor,
  "#strategies": strategies,
  "#ace-king": aceKing,
  "#risk": risk,
};

/** Where a table of the gallery comes from. @param {Draft} draft */
function showSource({ origin, edited }) {
  const note = byId("source");
  note.hidden = !origin?.source;
  fill(
    note,
    el("summary", "About this table"),
    el("p", el("strong", edited ? "Edited from: " : "Source: "), origin?.source),
    el("p", el("strong", "What we had to choose: "), origin?.chosen),
  );
}

/** @param {Draft} draft */
function wireChoice(draft) {
  const choice = /** @type {HTMLSelectElement} */ (byId("table-choice"));
  const discard = byId("discard");
  draft.onChange = () => {
    const kept = draft.shelf.tables;
    // Another tab may have deleted the table that this one still shows.
    if (draft.edited && !kept.some(({ key }) => key === draft.key))
      kept.unshift({ key: draft.key, values: draft.form.values });
    const edits = kept.map(({ key, values: { "rules.name": name, saved } }) => {
      const when = saved ? ` ${WHEN.format(new Date(String(saved)))}` : "";
      return el("option", { value: key }, `${name} (edited${when})`);
    });
    const [offers, gallery] = [draft.offers, draft.gallery].map((tables) =>
      tables.map(({ key, title }) => el("option", { value: key }, title)),
    );
    const groups = Object.entries({ "At this casino": offers, "Posted by casinos": gallery, "Your tables": edits });
    fill(
      choice,
      groups.map(([label, options]) => options.length > 0 && el("optgroup", { label }, options)),
    );
    showSource(draft);
    choice.value = draft.key;
    discard.hidden = !draft.edited;
  };
  choice.onchange = () => draft.open(choice.value);
  discard.onclick = async () => {
    const question = el("p", el("bdi", draft.form.typed("rules.name")), " will be gone for good.");
    if (
      !(await ask("Delete this table?", question, [
        ["Keep it", false],
        ["Delete it", true],
      ]))
    )
      return;
    draft.discard();
  };
  leaveWhenChosen(choice, () => byId("part"));
  addEventListener("storage", draft.onChange);
  draft.onChange();
}

async function start() {
  const shelf = new Shelf(localStorage, sessionStorage);
  addEventListener("pagehide", () => shelf.suspend());
  addEventListener("pageshow", () => shelf.resume());
  const draft = new Draft(...(await Promise.all([get("/lobby"), get("/lab/gallery")])), shelf);
  /** @type {Record<string, Part>} */
  const built = {};
  const open = () => {
    const hash = [location.hash, String(load(localStorage, "lab.part"))].find((each) => each in BUILDERS) ?? "#hand";
    history.replaceState(null, "", hash);
    save(localStorage, "lab.part", hash);
    for (const link of byId("parts").querySelectorAll("a")) link.ariaCurrent = link.hash === hash ? "page" : null;
    built[hash] ??= BUILDERS[hash](draft);
    const { part, form, refresh } = built[hash];
    fill(byId("part"), part);
    draft.fitAnte(form);
    unfoldFilled(part);
    refresh();
  };
  wireChoice(draft);
  draft.onOpen = () => {
    draft.onChange();
    open();
  };
  addEventListener("hashchange", open);
  open();
}

start().catch(async (error) => {
  if (!(error instanceof Refusal)) throw error;
  await ask("The lab isn't ready", el("p", error.message), [["Try again", true]]);
  location.reload();
});
