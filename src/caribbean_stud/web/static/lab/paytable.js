// The paytable editor.
import { post } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, el, fill } from "../lib/dom.js";
import { readRules, saveReport, saveRules } from "./files.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { headline, parSheet, spoken } from "./par-sheet.js";
import { box, line, more, only, pending, section, showNeeded } from "./pieces.js";
import { rulesForm } from "./rules-form.js";

/** @import { Draft } from "./draft.js" */

const REPORTS = /** @type {const} */ ([
  ["html", "Report"],
  ["xlsx", "Workbook"],
  ["csv", "CSV"],
]);

/** Asks for a bankroll and meter, and goes to a rehearsal of the table. @param {Draft} draft */
async function rehearse(draft) {
  const { rules } = draft;
  await post("/lab/file", { rules }); // A mistake in the rules is better heard before the dialog opens.
  const form = new Form("rehearsal", { bankroll: "1,000" });
  const sit = async () => {
    await post("/session");
    const meter = rules.jackpot ? form.sum("meter") : null;
    await post("/rehearsal", { rules, bankroll: form.sum("bankroll") ?? "", meter });
    location.assign("./?practice");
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
function opener(draft) {
  const chooser = el("input", { type: "file", accept: ".toml,.txt", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (file) await draft.form.submit(async () => draft.adopt(await readRules(file)));
    chooser.value = "";
  };
  return [button("Open rules", () => chooser.click()), chooser];
}

/** What a par sheet assumes. @param {Draft} draft */
function terms({ form, tables }) {
  const others = [["", "Nothing"], ...tables.map(({ key, title }) => [key, title])];
  return [
    line(
      form.amount("ante", "At an ante of", "Lowest"),
      only("has_jackpot", form.amount("meter", "With the meter at", "The seed")),
      form.select("compare_with", "Compare with", others),
    ),
    line(
      form.text("seats", "Seats", { inputmode: "numeric", placeholder: "1" }),
      form.text("pace", "Rounds an hour", { inputmode: "numeric", placeholder: "40" }),
      only("has_bonus_pays", form.amount("bonus", "On the 5+1", "The ante")),
    ),
    more(
      "The player: strategy and marked cards",
      line(
        form.text("strategy", "Strategy, or the lowest hand to raise", { placeholder: "optimal" }),
        form.text("marked", "Ranks known by their backs", { placeholder: "Such as A K" }),
      ),
      only("may_bet_jackpot", line(form.toggle("jackpot", "Plays the main game with a jackpot bet"))),
    ),
  ];
}

/** @param {Draft} draft */
export function editor(draft) {
  const { form } = draft;
  const [figures, sheets] = [el("dl.tiles.answer.headline"), pending("stack-of")];
  /** @returns {Omit<Api.SheetQuestion, "compare_with">} */
  const question = () => ({
    rules: draft.rules,
    ante: form.sum("ante"),
    jackpot: draft.has("may_bet_jackpot") && form.isOn("jackpot"),
    meter: draft.has("has_jackpot") ? form.sum("meter") : null,
    bonus: draft.has("has_bonus_pays") ? form.sum("bonus") : null,
    seats: form.filled("seats") ?? undefined,
    pace: form.filled("pace") ?? undefined,
    strategy: form.filled("strategy") ?? undefined,
    marked: form.typed("marked").trim(),
  });
  /** @param {string} title @param {() => Promise<void>} job @param {string} [kind] */
  function act(title, job, kind) {
    const node = button(title, run, kind);
    async function run() {
      node.ariaDisabled = "true";
      await form.submit(job);
      node.ariaDisabled = null;
    }
    return node;
  }
  const downloads = el(
    ".row.downloads",
    { role: "group", "aria-label": "Download the par sheet" },
    el("span.muted", "Download the par sheet"),
    REPORTS.map(([format, title]) => act(title, () => saveReport({ ...question(), format }), "small")),
  );
  const part = section(
    "editor",
    "Paytable editor",
    "Change anything. The par sheet counts every deal again as you type.",
    el(
      ".row.actions",
      act("Play this table", () => rehearse(draft), "primary"),
      act("Download rules", () => saveRules(draft.rules)),
      opener(draft),
    ),
    el(
      ".columns",
      el(".stack-of.inputs", rulesForm(draft)),
      el(".stack-of.results", figures, box("", terms(draft), downloads), sheets),
    ),
  );
  const ask = follow({
    part,
    form,
    path: "/lab/sheet",
    question: () => ({ ...question(), compare_with: draft.rival }),
    isSlow: () => draft.has("exchange") || Boolean(draft.rival?.exchange_fee || form.filled("marked")),
    show(answer) {
      fill(figures, headline(answer));
      fill(sheets, parSheet(answer));
      return spoken(answer);
    },
  });
  function refresh() {
    showNeeded(part, draft);
    ask();
  }
  form.onEdit = (name) => {
    draft.touch(name);
    refresh();
  };
  return { part, form, refresh };
}
