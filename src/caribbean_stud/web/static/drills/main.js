// The drills page: the server sets each question and marks each answer, and this shows them.
import { attempt, get, post } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import "../lib/preferences.js";
import { Course } from "./course.js";
import { offerRetry, onKey } from "./desk.js";
import { openExam } from "./exam/sitting.js";
import { practise } from "./practice.js";

attempt(async () => {
  await post("/session");
  const [syllabus, lobby] = await Promise.all([get("/drills"), get("/lobby")]);
  const course = new Course(byId("course"), syllabus, lobby, open);
  function open() {
    const { drill } = course.chosen;
    return drill === "exam" ? openExam(course) : practise({ drill, ...course.marking }, course.rules);
  }
  document.addEventListener("keydown", onKey);
  await open();
}, offerRetry);
