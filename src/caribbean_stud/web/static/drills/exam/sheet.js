// An exam's result sheet, for the screen and for paper.
import { button, el } from "../../lib/dom.js";
import { brief, capital, money, percent, toCents } from "../../lib/format.js";
import { WAGERS } from "../../table/seat.js";
import { heading } from "../desk.js";
import { exchange, shortName, stakes, status, title } from "../layout.js";
import { markCard, tick } from "../marks.js";
import { stat } from "../score.js";
import { duration } from "../time.js";
import { linkField } from "./cover.js";

/** @param {string} kind @param {string[]} titles @param {Child[][]} rows */
function table(kind, titles, rows) {
  const head = titles.map((text) => el("th", { scope: "col" }, text));
  const body = rows.map((cells) =>
    el(
      "tr",
      cells.map((cell) => el("td", cell)),
    ),
  );
  return el(`table.${kind}`, el("thead", el("tr", head)), el("tbody", body));
}

/** @param {Api.ShownHand} hand */
const cards = (hand) =>
  hand.cards.length ? hand.cards.map((code) => el(`span.pip.${code[1]}`, shortName(code))) : "face down";

/** The felt in a few lines. @param {Api.MarkedQuestion} question */
function felt({ layout: { rules, meter, dealer, seats }, prompt }) {
  /** @param {string} who @param {Api.ShownHand} hand @param {Child[]} facts */
  const row = (who, hand, facts, kind = "") =>
    el(`li.${kind}`, el("b", who), el("span", cards(hand)), el("span", facts.filter(Boolean).join(" · ")));
  const posted = [
    meter && prompt.wager === "jackpot" && `Meter ${brief(meter)}`,
    rules.max_payout && `A raise wins ${brief(rules.max_payout)} at most`,
  ];
  return el(
    "ul.felt-in-brief",
    row("Dealer", dealer, posted),
    seats.map((seat) => {
      const placed = stakes(seat).map(({ name, stake }) => `${WAGERS[name]} ${brief(stake)}`);
      const isAsked = seats.length > 1 && prompt.seat === seat.number;
      return row(title(seat, seats), seat.hand, [...placed, exchange(seat), status(seat)], isAsked ? "asked" : "");
    }),
  );
}

/** @param {readonly Api.MarkedQuestion[]} questions */
function everyQuestion(questions) {
  const longest = Math.max(...questions.map(({ seconds }) => seconds));
  const rows = questions.map(({ number, skill, mark, seconds }) => {
    const bar = el("span.time-bar");
    bar.style.width = `${(100 * seconds) / longest}%`;
    const verdict = el(`span.${mark.correct ? "right" : "wrong"}`, tick(mark), ` ${capital(mark.given)}`);
    return [number, skill, verdict, [duration(seconds), bar]];
  });
  return table("timings", ["No.", "Kind", "Your answer", "Time"], rows);
}

/** @param {Api.Exam} exam @param {Api.ResultSheet} sheet @param {string} link @param {() => unknown} another */
export function resultSheet(exam, { correct, lost, weakest, questions }, link, another) {
  const [cost, how] = exam.role === "player" ? ["Given up", "in expected value"] : ["Mispaid", "over or under"];
  const began = new Date(1000 * exam.started_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const against = exam.strategy ? `, marked against ${exam.strategy}` : "";
  const misses = questions.filter(({ mark }) => !mark.correct);
  const left = exam.length - questions.length;
  const kinds = weakest.map((kind) => [
    kind.skill,
    `${kind.correct} of ${kind.asked}`,
    toCents(kind.lost) ? money(kind.lost) : "–",
  ]);
  return el(
    "article.sheet",
    el(
      ".row.sheet-tools",
      button("Print", () => print(), "primary"),
      button("Take another", another),
    ),
    el(
      "header",
      heading(`${exam.title}: ${exam.name}`),
      el("p.muted", `The ${exam.table} table${against} · Paper ${exam.paper}, attempt ${exam.attempt} · ${began}`),
    ),
    el(
      "dl.totals",
      stat("Accuracy", percent(correct / exam.length, 0), `${correct} of ${exam.length} right`),
      stat(cost, money(lost), how, toCents(lost) ? "down" : ""),
      stat("Time", duration(exam.seconds), questions.length ? `${duration(exam.seconds / questions.length)} each` : ""),
    ),
    left > 0 && el("p.notice", `Handed in with ${left} unanswered, which count as wrong.`),
    kinds.length > 0 && el("section", el("h3", "Weakest first"), table("kinds", ["Kind", "Right", cost], kinds)),
    questions.length > 0 && el("section", el("h3", "Every question"), everyQuestion(questions)),
    misses.length > 0 && [el("h3", "Each miss"), el("p", el("small", misses[0].layout.notices.join(" ")))],
    misses.map((miss) =>
      el("section.miss", el("h4", `${miss.number}. ${miss.prompt.text}`), felt(miss), markCard(miss.mark)),
    ),
    linkField(link),
  );
}
