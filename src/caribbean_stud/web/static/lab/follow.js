// Keeps an answer in step with a form.
import { post, Refusal } from "../lib/api.js";
import { announce, button, el, fill } from "../lib/dom.js";
import { inWords } from "../lib/format.js";
import { Progress } from "./progress.js";

/** @import { Form } from "./form.js" */

const QUIET_MS = 700;
/** A long count can't be called back, so it waits for the typing to stop. */
const SLOW_DELAY_MS = 500;

/** @type {<Path extends Http.Path<"post">>(path: Path, body: Http.Body<"post", Path>) => Promise<Http.Answer<"post", Path>>} */
const send = post;

/**
 * Returns a function that asks `path` the `question()` and hands the answer to `show`, which returns a sentence for
 * screen readers. One request is out at a time, and its answer is dropped if the question has changed meanwhile.
 * The part has `data-busy` while it waits, and `data-stale` after a refusal. Either hides the earlier figures.
 * @template {Extract<Http.Path<"post">, `/lab/${string}`>} Path
 * @param {object} parts
 * @param {HTMLElement} parts.part
 * @param {Form} parts.form
 * @param {Path} parts.path
 * @param {() => Http.Body<"post", Path> & Api.TableQuestion} parts.question
 * @param {(answer: Http.Answer<"post", Path>) => string} parts.show
 * @param {number} [parts.delay]
 * @param {() => boolean} [parts.isSlow] Whether the question takes seconds, so that its progress is worth asking for.
 */
export function follow({ part, form, path, question, show, delay = 0, isSlow = () => false }) {
  const trouble = el("p.notice.trouble", { role: "alert", hidden: true });
  const progress = new Progress();
  part.querySelector(".answer:has(.waiting)")?.before(trouble);
  part.append(progress.node);
  /** @type {Promise<void> | null} */
  let running = null;
  let edits = 0;
  let speech = 0;
  let stopWaiting = () => {};

  /** @param {Refusal} refusal @returns {Child} */
  function remedy(refusal) {
    if (form.blame(refusal)) return "The figures will be back once the marked field is put right.";
    if (refusal.path[0] === "rules")
      return ["The edited table can't be used yet. ", el("a", { href: "#paytable" }, "Put it right in the editor.")];
    if (refusal.kind === "bad_input") return inWords(refusal.message);
    return [`${refusal.message} `, button("Try again", refresh, "small")];
  }

  /** A quick question doesn't wait for a slow one that it replaces. */
  function ask() {
    const asked = question();
    const answer = Promise.allSettled([send(path, asked)]);
    if (!isSlow()) return answer;
    progress.watch(asked, answer);
    /** @type {PromiseWithResolvers<[]>} */
    const givenUp = Promise.withResolvers();
    stopWaiting = () => givenUp.resolve([]);
    return Promise.race([answer, givenUp.promise]);
  }

  async function newest() {
    for (;;) {
      const asked = edits;
      const pause = isSlow() ? SLOW_DELAY_MS : delay;
      await new Promise((resolve) => setTimeout(resolve, part.dataset.answered ? pause : 0));
      if (asked !== edits) continue;
      const [outcome] = await ask();
      if (outcome && asked === edits) return outcome;
    }
  }

  /** @param {PromiseSettledResult<Http.Answer<"post", Path>>} outcome */
  function settle(outcome) {
    running = null;
    trouble.hidden = outcome.status === "fulfilled";
    part.removeAttribute("data-busy");
    part.toggleAttribute("data-stale", outcome.status === "rejected");
    if (outcome.status === "rejected") {
      if (!(outcome.reason instanceof Refusal)) throw outcome.reason;
      fill(trouble, remedy(outcome.reason));
      return;
    }
    form.clearError();
    part.dataset.answered = "true";
    const summary = show(outcome.value);
    speech = setTimeout(() => part.isConnected && announce(summary), QUIET_MS);
  }

  function refresh() {
    edits++;
    clearTimeout(speech);
    progress.reset();
    if (!isSlow()) stopWaiting();
    part.toggleAttribute("data-slow", isSlow());
    part.toggleAttribute("data-busy", true);
    running ??= newest().then(settle);
    return running;
  }

  form.onEdit = refresh;
  return refresh;
}
