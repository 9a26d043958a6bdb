// An exam, from its cover to its result sheet. The server keeps it, so a reload loses nothing.
import { get, post } from "../../lib/api.js";
import { announce, button, byId, el, fill } from "../../lib/dom.js";
import { heading, isWaiting, lay, line, put, request } from "../desk.js";
import { describe } from "../layout.js";
import { answerControls } from "../prompts.js";
import { stopwatch } from "../time.js";
import { cover, isPaper } from "./cover.js";
import { resultSheet } from "./sheet.js";

/** @import { Course } from "../course.js" */

/** @param {Course} course */
export function openExam(course) {
  const key = { role: course.chosen.role, ...course.marking };
  const wanted = () => ({ ...key, rules: course.rules, paper: course.paper ? Number(course.paper) : undefined });

  /** @param {string} name */
  function start(name) {
    if (isWaiting()) return;
    request(
      () => post("/drills/exam", { ...wanted(), name }),
      show,
      () => {},
    );
  }

  /** @param {Api.Exam | null} last */
  function showCover(last) {
    lay({ paper: cover(course, start, last && (() => show(last))) });
  }

  /** @param {Api.Exam} exam */
  function show(exam) {
    course.remember(String(exam.paper));
    if (exam.question) showQuestion(exam, exam.question);
    if (!exam.sheet) return;
    const another = () => {
      course.remember("");
      showCover(exam);
    };
    lay({ paper: resultSheet(exam, exam.sheet, course.link(course.paper), another) });
    scrollTo(0, 0);
    byId("asked").focus({ preventScroll: true });
    announce(`The exam is over: ${exam.sheet.correct} of ${exam.length} right.`);
  }

  /** @param {Api.Exam} exam @param {Api.ExamQuestion} question */
  function showQuestion(exam, question) {
    const { number, prompt, layout } = question;
    const sitting = { ...key, exam: exam.id };
    /** @param {() => Promise<Api.Exam>} call */
    const send = (call) => isWaiting() || request(call, show, () => line()?.select());
    const place = `Question ${number} of ${exam.length}`;
    const turn = [
      el("p.eyebrow", place, stopwatch(exam.seconds)),
      el("progress", { value: number - 1, max: exam.length, "aria-label": "Questions answered" }),
      heading(prompt.text),
      // Every answer waits for Enter, or the end of a word would answer the next question.
      answerControls(
        prompt,
        (answer) => send(() => post("/drills/exam/answer", { ...sitting, question: number, answer })),
        false,
      ),
    ];
    const handIn = () => send(() => post("/drills/exam/hand-in", sitting));
    const score = [
      el("h3", exam.title),
      el("p.muted", `${exam.name}, paper ${exam.paper}. Answers are marked at the end.`),
      confirmed("Hand in early", `Hand in, with ${exam.length - number + 1} marked wrong`, handIn),
    ];
    put(question, true, { turn, score });
    const rules = number === 1 ? layout.notices : [];
    announce([`${place}.`, ...rules, ...describe(layout), prompt.text].join(" "));
  }

  if (course.missing.length || !isPaper(course.paper)) return showCover(null);
  return request(
    () => get("/drills/exam", wanted()),
    (last) => (last && (last.question || course.paper) ? show(last) : showCover(last)),
  );
}

/** A button that asks again before it acts. @param {string} text @param {string} surely @param {() => unknown} act */
function confirmed(text, surely, act) {
  const row = el(".row");
  const offer = button(text, askAgain, "small.quiet");
  function askAgain() {
    const back = button("Go on", () => fill(row, offer) && offer.focus(), "small");
    fill(
      row,
      back,
      button(surely, (event) => event.detail === 2 || act(), "small.danger"),
    );
    back.focus();
  }
  return fill(row, offer);
}
