// The paytable editor.
import { attempt, post } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, el, fill } from "../lib/dom.js";
import { label } from "../lib/format.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { headline, parSheet, spoken } from "./par-sheet.js";
import { box, line, pending, section } from "./pieces.js";

const WAGERS = [
  ["Raise", "raise_pays", null],
  ["Jackpot", "jackpot.pays", "has_jackpot"],
  ["5+1", "bonus_pays", "has_bonus_pays"],
];

/** Marks a node as shown only while a side bet is on. */
function only(needs, node) {
  if (needs) node.dataset.needs = needs;
  return node;
}

function pays({ form, hands }) {
  const pay = (hand, [title, table, needs]) => {
    const attributes = { "aria-label": `${title} pays for ${label(hand).toLowerCase()}`, placeholder: needs && "–" };
    return only(needs, form.input(`rules.${table}.${hand}`, attributes));
  };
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

const limits = (form) =>
  box(
    "Name and limits",
    line(form.text("rules.name", "Name", { maxlength: 40 })),
    line(
      form.amount("rules.min_ante", "Lowest ante"),
      form.amount("rules.max_ante", "Highest ante"),
      form.amount("rules.max_payout", "Payout cap", "None"),
    ),
  );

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

async function download(draft) {
  const { filename, text } = await post("/lab/file", { rules: draft.rules });
  el("a", { href: `data:application/toml,${encodeURIComponent(text)}`, download: filename }).click();
}

/** Asks for a bankroll and meter, and goes to a rehearsal of the table. */
async function rehearse(draft) {
  const { rules } = draft;
  await post("/lab/file", { rules }); // A mistake in the rules is better heard before the dialog opens.
  const form = new Form("rehearsal", { bankroll: "1,000" });
  const sit = async () => {
    await post("/session");
    const meter = rules.jackpot ? form.filled("meter") : null;
    await post("/rehearsal", { rules, bankroll: form.values.bankroll, meter });
    location.assign("/?practice");
  };
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(sit, (refusal) => form.blame(refusal)?.focus());
  };
  const content = el(
    "form.stack-of",
    { onsubmit },
    el("p", "A rehearsal has its own bankroll and meter. Your real ones stay as they are."),
    line(form.amount("bankroll", "Bankroll"), rules.jackpot && form.amount("meter", "Meter", "The seed")),
    el("button.button.primary", "Take a seat"),
  );
  openDialog("Play this table", content, "narrow").querySelector("input").focus();
}

export function editor(draft) {
  const { form } = draft;
  const [figures, sheets] = [el("dl.tiles.answer.headline"), pending("stack-of")];
  const act = (title, job, kind) =>
    button(
      title,
      () =>
        attempt(
          () => job(draft),
          (refusal) => form.blame(refusal)?.focus(),
        ),
      kind,
    );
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
    question: () => ({
      rules: draft.rules,
      ante: form.filled("ante"),
      meter: form.values.has_jackpot ? form.filled("meter") : null,
      compare_with: draft.rival,
    }),
    show(answer) {
      fill(figures, headline(answer));
      fill(sheets, parSheet(answer));
      return spoken(answer);
    },
  });
  function refresh() {
    for (const node of part.querySelectorAll("[data-needs]")) node.hidden = !form.values[node.dataset.needs];
    ask();
  }
  form.onEdit = (name) => {
    draft.touch(name);
    refresh();
  };
  return { part, refresh };
}
