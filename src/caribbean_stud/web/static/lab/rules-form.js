// A field for every key of a rules file. The pays come first, as they are what most people change.
import { el } from "../lib/dom.js";
import { label } from "../lib/format.js";
import { box, line, more, only } from "./pieces.js";

/** @import { Draft } from "./draft.js" */
/** @import { Form } from "./form.js" */

/** @typedef {[title: string, table: string, needs: string | null]} Wager */

/** @type {Wager[]} */
const WAGERS = [
  ["Raise", "raise_pays", null],
  ["Jackpot", "jackpot.pays", "has_jackpot"],
  ["5+1", "bonus_pays", "has_bonus_pays"],
];
const QUALIFIERS = ["any", "ace-queen", "ace-king", "AKJ83", "pair", "pair of eights"];
const PAYERS = [
  ["", "The meter"],
  ["house", "The house"],
];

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
    el("p.note", "Type pays as a placard words them: 6, 6-1, 3 to 2, 7 for 1 or even money."),
    only(
      "has_jackpot",
      el("p.note", "A jackpot prize may be 500, 100 for 1, 10% up to 5,000, or 10% or 1,000, whichever is greater."),
    ),
  );
}

/** @param {Form} form */
const table = (form) =>
  box(
    "The table",
    line(form.text("rules.name", "Name", { maxlength: 40 })),
    line(
      form.text("rules.qualifier", "The dealer qualifies with", { placeholder: "ace-king", list: "qualifiers" }),
      form.amount("rules.exchange_fee", "Exchange fee, in antes", "No exchange"),
    ),
    el(
      "datalist",
      { id: "qualifiers" },
      QUALIFIERS.map((value) => el("option", { value })),
    ),
    line(form.amount("rules.min_ante", "Lowest ante"), form.amount("rules.max_ante", "Highest ante")),
    line(
      form.amount("rules.max_payout", "Payout cap, one hand", "None"),
      form.amount("rules.max_round_payout", "Cap for the whole table", "None"),
    ),
    only(
      "has_bonus_pays",
      line(
        form.amount("rules.min_bonus", "Lowest 5+1 stake", "As the ante"),
        form.amount("rules.max_bonus", "Highest 5+1 stake", "As the ante"),
      ),
    ),
  );

/** @param {Draft} draft */
function jackpot({ form, hands }) {
  /** @param {string} hand */
  const envy = (hand) => {
    const attributes = { "aria-label": `Envy for ${label(hand).toLowerCase()}`, placeholder: "–" };
    return line(el("span", label(hand)), form.input(`rules.jackpot.envy.${hand}`, attributes));
  };
  return box(
    "Jackpot",
    line(
      form.amount("rules.jackpot.bet", "Bet"),
      form.amount("rules.jackpot.seed", "Seed"),
      form.text("rules.jackpot.contribution", "To the meter"),
    ),
    line(form.select("rules.jackpot.fixed_prizes_from", "Fixed prizes are paid by", PAYERS)),
    line(form.toggle("rules.jackpot.compulsory", "Every ante must carry the bet")),
    line(form.toggle("rules.jackpot.must_declare", "Prizes must be declared")),
    line(form.toggle("rules.jackpot.survives_fold", "Prizes survive a fold")),
    more(
      "Envy",
      el("p.note", "When one seat wins the prize, the house pays this to each other seat with a jackpot bet."),
      el(".pays", hands.map(envy)),
    ),
  );
}

/** @param {Draft} draft */
export const rulesForm = (draft) => [pays(draft), table(draft.form), only("has_jackpot", jackpot(draft))];
