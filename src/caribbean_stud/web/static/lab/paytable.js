// The paytable editor.
import { post } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, el, fill } from "../lib/dom.js";
import { label, money } from "../lib/format.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { headline, parSheet, spoken } from "./par-sheet.js";
import { box, line, pending, section } from "./pieces.js";

/** @import { Draft } from "./draft.js" */

/** @typedef {[title: string, table: string, needs: string | null]} Wager */

/** @type {Wager[]} */
const WAGERS = [
  ["Raise", "raise_pays", null],
  ["Jackpot", "jackpot.pays", "has_jackpot"],
  ["5+1", "bonus_pays", "has_bonus_pays"],
];

/**
 * Marks a node as shown only while a side bet is on.
 * @param {string | null} needs
 * @param {HTMLElement} node
 */
function only(needs, node) {
  if (needs) node.dataset.needs = needs;
  return node;
}

/** @param {Draft} draft */
function pays({ form, hands }) {
  /** @param {string} hand @param {Wager} wager */
  const pay = (hand, [title, table, needs]) => {
    const attributes = { "aria-label": `${title} pays for ${label(hand).toLowerCase()}`, placeholder: needs && "–" };
    return only(needs, form.input(`rules.${table}.${hand}`, attributes));
  };
  /** @param {string} hand */
  const row = (hand) =>
    line(
      el("span", label(hand)),
      WAGERS.map((wager) => pay(hand, wager)),
    );
  const titles = WAGERS.map(([title, , needs]) => only(needs, el("span", title)));
  return box(
    "Pays",
    el(".switches", line(form.toggle("has_jackpot", "Jackpot bet")), line(form.toggle("has_bonus_pays", "5+1 bonus"))),
    el(".pays", el(".line.titles", { "aria-hidden": "true" }, el("span", "Hand"), titles), hands.map(row)),
    el(
      "p.note",
      "For odds, 6 means 6 to 1; or type 3 to 2, or 7 for 1. A jackpot prize is an amount, a multiple (100 for 1) or a share of the meter (10%).",
    ),
  );
}

/** @param {Form} form */
const limits = (form) =>
  box(
    "The table",
    line(form.text("rules.name", "Name", { maxlength: 40 })),
    line(form.text("rules.qualifier", "The dealer qualifies with", { placeholder: "ace-king" })),
    line(
      form.amount("rules.min_ante", "Lowest ante"),
      form.amount("rules.max_ante", "Highest ante"),
      form.amount("rules.max_payout", "Payout cap", "None"),
    ),
  );

/** @param {Form} form */
const jackpot = (form) =>
  box(
    "Jackpot",
    line(
      form.amount("rules.jackpot.bet", "Bet"),
      form.amount("rules.jackpot.seed", "Seed"),
      form.text("rules.jackpot.contribution", "To the meter"),
    ),
    line(form.toggle("rules.jackpot.must_declare", "Prizes must be declared")),
    line(form.toggle("rules.jackpot.survives_fold", "Prizes survive a fold")),
  );

/** @param {Draft} draft */
async function download(draft) {
  const { filename, text } = await post("/lab/file", { rules: draft.rules });
  el("a", { href: `data:application/toml,${encodeURIComponent(text)}`, download: filename }).click();
}

/** Asks for a bankroll and meter, and goes to a rehearsal of the table. @param {Draft} draft */
async function rehearse(draft) {
  const { rules } = draft;
  await post("/lab/file", { rules }); // A mistake in the rules is better heard before the dialog opens.
  const form = new Form("rehearsal", { bankroll: "1,000" });
  const sit = async () => {
    await post("/session");
    const meter = rules.jackpot ? form.sum("meter") : null;
    const { you } = await post("/rehearsal", { rules, bankroll: form.sum("bankroll") ?? "", meter });
    if (you.covers_a_bet) return location.assign("/?practice");
    const message = `bankroll: ${money(you.balance)} doesn't cover this table's lowest ante and its raise`;
    form.blame({ kind: "bad_input", path: ["bankroll"], message })?.focus();
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    form.submit(sit);
  };
  const content = el(
    "form.stack-of",
    { onsubmit },
    el("p", "A rehearsal has its own bankroll and meter. Your real ones stay as they are."),
    line(form.amount("bankroll", "Bankroll"), rules.jackpot && form.amount("meter", "Meter", "The seed")),
    el("button.button.primary", "Take a seat"),
  );
  openDialog("Play this table", content, "narrow").querySelector("input")?.focus();
}

/** @param {Draft} draft */
export function editor(draft) {
  const { form } = draft;
  const [figures, sheets] = [el("dl.tiles.answer.headline"), pending("stack-of")];
  /** @param {string} title @param {(draft: Draft) => Promise<void>} job @param {string} [kind] */
  const act = (title, job, kind) => button(title, () => form.submit(() => job(draft)), kind);
  const others = [["", "Nothing"], ...draft.offers.map(({ key }) => [key, key])];
  const terms = line(
    form.amount("ante", "At an ante of", "Lowest"),
    only("has_jackpot", form.amount("meter", "With the meter at", "The seed")),
    form.select("compare_with", "Compare with", others),
  );
  const part = section(
    "editor",
    "Paytable editor",
    "Change anything. The par sheet counts every deal again as you type.",
    el(".row.actions", act("Play this table", rehearse, "primary"), act("Download rules", download)),
    el(
      ".columns",
      el(".stack-of.inputs", pays(draft), limits(form), only("has_jackpot", jackpot(form))),
      el(".stack-of.results", figures, box("", terms), sheets),
    ),
  );
  const ask = follow({
    part,
    form,
    path: "/lab/sheet",
    /** @returns {Api.SheetQuestion} */
    question: () => ({
      rules: draft.rules,
      ante: form.sum("ante"),
      meter: form.values.has_jackpot ? form.sum("meter") : null,
      compare_with: draft.rival,
    }),
    show(answer) {
      fill(figures, headline(answer));
      fill(sheets, parSheet(answer));
      return spoken(answer);
    },
  });
  function refresh() {
    for (const node of part.querySelectorAll("[data-needs]"))
      node.toggleAttribute("hidden", !form.isOn(node.getAttribute("data-needs") ?? ""));
    ask();
  }
  form.onEdit = (name) => {
    draft.touch(name);
    refresh();
  };
  return { part, refresh };
}
