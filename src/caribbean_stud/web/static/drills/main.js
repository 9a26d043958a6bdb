// Runs the drills: the server sets each question and marks each answer, and this shows them.
import { attempt, get, post } from "../lib/api.js";
import { announce, button, byId, el, fill } from "../lib/dom.js";
import "../lib/preferences.js";
import { Course } from "./course.js";
import { describe, drawLayout } from "./layout.js";
import { earlierMarks, markCard, outcome, spoken } from "./marks.js";
import { answerControls, keyButton } from "./prompts.js";
import { scoreboard } from "./score.js";

const AGAIN = { table: "You got this one wrong at the table", drill: "You missed this one earlier" };

let course;
let question;
let described = [];
let pending = null;

/** Only the newest request is shown, so that a slow answer can't paint over another drill. */
async function request(path, body, onRefusal) {
  const mine = attempt(() => post(`/drills/${path}`, { ...course.key, ...body }), onRefusal);
  pending = mine;
  const reply = await mine;
  if (pending !== mine) return;
  pending = null;
  if (reply) show(reply, path === "question");
}

const ask = () => request("question", { rules: course.rules }, offerRetry);

function answer(text) {
  if (pending) return;
  // Another tab has moved the drill on.
  const catchUp = (refusal) => refusal.kind === "illegal_action" && ask();
  request("answer", { question: question.number, step: question.marks.length, answer: text }, catchUp);
}

function offerRetry(refusal) {
  const again = button("Try again", () => location.reload(), "primary");
  fill(byId("turn"), el("p", refusal.message), again);
}

function show(next, isNew) {
  question = next;
  const { prompt, marks, again, progress } = question;
  const latest = marks.at(-1);
  const title = el("h2", { id: "asked", tabindex: -1 }, prompt ? prompt.text : outcome(question));
  const onward = keyButton("Next question", "Enter", () => pending || ask(), "primary");
  fill(
    byId("turn"),
    el("p.eyebrow", `Question ${progress.answered + Number(Boolean(prompt))}`, again && el("b", AGAIN[again])),
    prompt ? [latest && markCard(latest), title] : [title, markCard(latest)],
    prompt ? answerControls(prompt, answer) : el(".answers", onward),
  ).dataset.step = `${question.number}.${marks.length}`;
  fill(byId("layout"), drawLayout(question, isNew));
  fill(byId("slip"), earlierMarks(marks.slice(0, -1)));
  fill(byId("score"), scoreboard(progress));
  speak(isNew);
  focus(title);
}

function speak(isNew) {
  const { prompt, marks, again, layout } = question;
  const lines = describe(layout);
  const news = isNew ? lines : lines.filter((line) => !described.includes(line));
  described = lines;
  const lead = isNew ? again && `${AGAIN[again]}.` : spoken(marks.at(-1));
  announce([lead, ...news, prompt ? prompt.text : outcome(question)].filter(Boolean).join(" "));
}

function focus(title) {
  // On a phone, focusing the amount would raise the keyboard over the cards.
  const amount = matchMedia("(pointer: fine)").matches && byId("amount");
  if (!document.activeElement.matches("select")) (amount || title).focus({ preventScroll: true });
  const turn = byId("turn");
  if (getComputedStyle(turn).position !== "sticky") return;
  // The question covers the foot of a narrow screen, so bring the cards that it asks about above it.
  document.documentElement.style.scrollPaddingBottom = `${turn.offsetHeight + 6}px`;
  for (const part of [".felt .places", ".felt .signs", ".full .place.asked"]) {
    document.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
}

function onKey(event) {
  const { key, target } = event;
  if (event.repeat && key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || target.matches("input")) return;
  if (key === "Enter" && target.matches("button, a, select")) return;
  const shortcuts = [...byId("turn").querySelectorAll("[aria-keyshortcuts]")];
  const pressed = shortcuts.find((each) => each.ariaKeyShortcuts.toLowerCase() === key.toLowerCase());
  if (pressed) event.preventDefault();
  pressed?.click();
}

attempt(async () => {
  await post("/session");
  const [syllabus, lobby] = await Promise.all([get("/drills"), get("/lobby")]);
  course = new Course(byId("course"), syllabus, lobby, ask);
  document.addEventListener("keydown", onKey);
  await ask();
}, offerRetry);
