// The cover of an exam paper: what to expect, who is sitting it, and the link that gives a class the same one.
import { button, el } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { heading } from "../desk.js";

/** @import { Course } from "../course.js" */

const PAPER = "\\d{0,9}";
const ABOUT = {
  dealer: "You check, read and pay hands, one step of a new round each time. Give each win without the stake.",
  player: "You make the close decisions.",
};

/** @param {string} text Empty for any paper. */
export const isPaper = (text) => new RegExp(`^${PAPER}$`).test(text);

/** @param {string} link */
export function linkField(link) {
  const field = el("input", { readonly: true, value: link });
  field.onfocus = () => field.select();
  return el("label.field.class-link", "This link gives a whole class the same paper", field);
}

/**
 * @param {Course} course
 * @param {(name: string) => unknown} start
 * @param {(() => unknown) | null} showLast
 */
export function cover(course, start, showLast) {
  const { role, rules } = course.chosen;
  const name = el("input", { name: "name", autocomplete: "name", maxlength: 80 });
  const paper = el("input", { name: "paper", inputmode: "numeric", pattern: PAPER, title: "Up to nine digits" });
  const link = el("div");
  paper.value = course.paper;
  function follow() {
    if (isPaper(paper.value)) course.remember(paper.value);
    link.replaceChildren(paper.value && isPaper(paper.value) ? linkField(course.link(paper.value)) : "");
  }
  function setPaper() {
    paper.value = String(100_000 + Math.floor(900_000 * Math.random()));
    follow();
    link.querySelector("input")?.focus();
  }
  paper.oninput = follow;
  const missing = course.missing.join(" or ");
  if (!missing) follow();
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    start(name.value.trim());
  }
  return el(
    "form.cover",
    { onsubmit },
    heading(`${capital(role)}'s exam`),
    missing && el("p.notice", { role: "alert" }, `This server has no ${missing}, so this isn't the link's paper.`),
    el("p", `Twenty questions at the ${rules} table. ${ABOUT[role]}`),
    el("p.muted", "It is timed, and the clock runs on if you leave. Nothing is marked until the end."),
    el(".cover-fields", el("label.field", "Name for the sheet", name), el("label.field", "Paper, if set", paper)),
    link,
    el(
      ".row",
      el("button.button.primary", "Start the exam"),
      button("Set a paper for a class", setPaper, "small.quiet"),
      showLast && button("Your last result", showLast, "small.quiet"),
    ),
  );
}
