// Runs the drills: the server sets each question and marks each answer, and this shows them.
import { attempt, get, post } from "../lib/api.js";
import { announce, button, byId, el, fill, present } from "../lib/dom.js";
import "../lib/preferences.js";
import { Course } from "./course.js";
import { describe, drawLayout } from "./layout.js";
import { earlierMarks, markCard, outcome, spoken } from "./marks.js";
import { answerControls, keyButton } from "./prompts.js";
import { scoreboard } from "./score.js";

/** @import { Refusal } from "../lib/api.js" */

const AGAIN = { table: "You got this one wrong at the table", drill: "You missed this one earlier" };

/** @type {Course} */
let course;
/** @type {Api.Question} */
let question;
/** @type {string[]} */
let described = [];
/** @type {Promise<unknown> | null} */
let pending = null;
/** Letters have been typed that nothing was waiting for, such as the "old" of "fold". */
let isMidWord = false;

/**
 * Only the newest request is shown, so that a slow answer can't paint over another drill.
 * @param {() => Promise<Api.Question>} call
 * @param {boolean} isNew
 * @param {(refusal: Refusal) => unknown} onRefusal
 */
async function request(call, isNew, onRefusal) {
  const mine = attempt(call, onRefusal);
  pending = mine;
  const reply = await mine;
  if (pending !== mine) return;
  pending = null;
  if (reply) show(reply, isNew);
}

const ask = () => request(() => post("/drills/question", { ...course.key, rules: course.rules }), true, offerRetry);

/** @param {string} text */
function answer(text) {
  if (pending) return;
  /** @type {Api.DrillAnswer} */
  const body = { ...course.key, question: question.number, step: question.marks.length, answer: text };
  request(
    () => post("/drills/answer", body),
    false,
    (refusal) => {
      if (refusal.kind === "illegal_action")
        ask(); // Another tab has moved the drill on.
      else line()?.select();
    },
  );
}

const line = () => byId("turn").querySelector("input");

/** @param {Refusal} refusal */
function offerRetry(refusal) {
  const again = button("Try again", () => location.reload(), "primary");
  fill(byId("turn"), el("p", refusal.message), again);
}

/** @param {Api.Question} next @param {boolean} isNew */
function show(next, isNew) {
  question = next;
  if (isNew) isMidWord = false;
  const { prompt, marks, again, progress } = question;
  const latest = marks.at(-1);
  const title = el("h2", { id: "asked", tabindex: -1 }, prompt ? prompt.text : outcome(question));
  const onward = keyButton("Next question", "Enter", () => pending || ask(), "primary");
  fill(
    byId("turn"),
    el("p.eyebrow", `Question ${progress.answered + Number(Boolean(prompt))}`, again && el("b", AGAIN[again])),
    prompt ? [latest && markCard(latest), title] : [title, latest && markCard(latest)],
    prompt ? answerControls(prompt, answer, progress.drill === "decide") : el(".answers", onward),
  ).dataset.step = `${question.number}.${marks.length}`;
  fill(byId("layout"), drawLayout(question, isNew));
  fill(byId("slip"), earlierMarks(marks.slice(0, -1)));
  fill(byId("score"), scoreboard(progress));
  speak(isNew);
  focus(title);
}

/** @param {boolean} isNew */
function speak(isNew) {
  const { prompt, marks, again, layout } = question;
  const lines = describe(layout);
  const news = isNew ? lines : lines.filter((line) => !described.includes(line));
  described = lines;
  const lead = isNew ? again && `${AGAIN[again]}.` : spoken(present(marks.at(-1)));
  announce([lead, ...news, prompt ? prompt.text : outcome(question)].filter(Boolean).join(" "));
}

/** @param {HTMLElement} title */
function focus(title) {
  // On a phone, focusing the amount would raise the keyboard over the cards.
  const amount = matchMedia("(pointer: fine)").matches && byId("turn").querySelector(".payment") && line();
  if (!document.activeElement?.matches("select")) (amount || title).focus({ preventScroll: true });
  const turn = byId("turn");
  if (getComputedStyle(turn).bottom === "auto") return;
  // The question covers the foot of a narrow screen, so bring the cards that it asks about above it.
  document.documentElement.style.scrollPaddingBottom = `${turn.offsetHeight + 6}px`;
  for (const part of [".felt .places", ".felt .signs", ".full .place.asked"]) {
    document.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (event.repeat && key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (target.matches("input") || (key === "Enter" && target.matches("button, a, select"))) return;
  const isTyping = /^\S$/.test(key);
  if (isTyping && line()) return line()?.focus({ preventScroll: true });
  const buttons = [...byId("turn").querySelectorAll("button")];
  const pressed = buttons.find((each) => each.ariaKeyShortcuts?.toLowerCase() === key.toLowerCase());
  const endsWord = key === "Enter" && isMidWord;
  if (isTyping || endsWord) isMidWord = isTyping && !pressed;
  if (!pressed || endsWord) return;
  event.preventDefault();
  pressed.click();
}

attempt(async () => {
  await post("/session");
  const [syllabus, lobby] = await Promise.all([get("/drills"), get("/lobby")]);
  course = new Course(byId("course"), syllabus, lobby, ask);
  document.addEventListener("keydown", onKey);
  await ask();
}, offerRetry);
