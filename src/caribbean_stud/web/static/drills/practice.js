// An everyday drill: each step is marked and explained as it is answered.
import { post } from "../lib/api.js";
import { announce, el, present } from "../lib/dom.js";
import { heading, isWaiting, line, put, request } from "./desk.js";
import { describe } from "./layout.js";
import { earlierMarks, markCard, outcome, spoken } from "./marks.js";
import { answerControls, keyButton } from "./prompts.js";
import { scoreboard } from "./score.js";
import { duration, stopwatch } from "./time.js";

const AGAIN = { table: "You got this one wrong at the table", drill: "You missed this one earlier" };

/** @param {{ drill: Api.Drill, strategy?: string }} key @param {string} rules */
export function practise(key, rules) {
  /** @type {string[]} */
  let described = [];

  function ask() {
    return request(
      () => post("/drills/question", { ...key, rules }),
      (question) => show(question, true),
    );
  }

  /** @param {Api.Question} question @param {string} answer */
  function send({ number, marks }, answer) {
    if (isWaiting()) return;
    request(
      () => post("/drills/answer", { ...key, question: number, step: marks.length, answer }),
      (question) => show(question, false),
      // An illegal action means that another tab has moved the drill on.
      (refusal) => (refusal.kind === "illegal_action" ? ask() : line()?.select()),
    );
  }

  /** @param {Api.Question} question @param {boolean} isNew */
  function show(question, isNew) {
    const { prompt, marks, again, progress, seconds } = question;
    const latest = marks.length > 0 && markCard(present(marks.at(-1)));
    const title = heading(prompt ? prompt.text : outcome(question));
    const onward = keyButton("Next question", "Enter", () => isWaiting() || ask(), "primary");
    const time = prompt ? stopwatch(seconds) : el("span.stopwatch", duration(seconds));
    const turn = [
      el("p.eyebrow", `Question ${progress.answered + Number(Boolean(prompt))}`, time, again && el("b", AGAIN[again])),
      prompt ? [latest, title] : [title, latest],
      prompt ? answerControls(prompt, (text) => send(question, text), key.drill === "decide") : el(".answers", onward),
    ];
    put(question, isNew, { turn, slip: earlierMarks(marks.slice(0, -1)), score: scoreboard(progress) });
    speak(question, isNew);
  }

  /** @param {Api.Question} question @param {boolean} isNew */
  function speak(question, isNew) {
    const { prompt, marks, again, layout } = question;
    const lines = describe(layout);
    const news = isNew ? lines : lines.filter((each) => !described.includes(each));
    described = lines;
    const lead = isNew ? again && `${AGAIN[again]}.` : spoken(present(marks.at(-1)));
    announce([lead, ...news, prompt ? prompt.text : outcome(question)].filter(Boolean).join(" "));
  }

  return ask();
}
