// Keeps an answer in step with a form.
import { post, Refusal } from "../lib/api.js";
import { announce, button, el, fill } from "../lib/dom.js";

/** @import { Form } from "./form.js" */

const QUIET_MS = 700;

/** @type {<Path extends Http.Path<"post">>(path: Path, body: Http.Body<"post", Path>) => Promise<Http.Answer<"post", Path>>} */
const send = post;

/**
 * Returns a function that asks `path` the `question()` and hands the answer to `show`, which returns a sentence for
 * screen readers. One request is out at a time, and its answer is dropped if the question has changed meanwhile.
 * The part has `data-busy` while it waits, and `data-stale` while its figures belong to an earlier question.
 * @template {Extract<Http.Path<"post">, `/lab/${string}`>} Path
 * @param {object} parts
 * @param {HTMLElement} parts.part
 * @param {Form} parts.form
 * @param {Path} parts.path
 * @param {() => Http.Body<"post", Path>} parts.question
 * @param {(answer: Http.Answer<"post", Path>) => string} parts.show
 * @param {number} [parts.delay]
 */
export function follow({ part, form, path, question, show, delay = 0 }) {
  const trouble = el("p.notice.trouble", { role: "alert", hidden: true });
  part.querySelector("header")?.after(trouble);
  /** @type {Promise<void> | null} */
  let running = null;
  let edits = 0;
  let speech = 0;

  /** @param {unknown} refusal */
  function refused(refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (form.blame(refusal)) return;
    const advice =
      refusal.path?.[0] === "rules"
        ? ["The edited table can't be used yet. ", el("a", { href: "#paytable" }, "Put it right in the editor.")]
        : [`${refusal.message} `, button("Try again", refresh, "small")];
    fill(trouble, advice).hidden = false;
  }

  async function newest() {
    for (;;) {
      const asked = edits;
      await new Promise((resolve) => setTimeout(resolve, part.dataset.answered ? delay : 0));
      if (asked !== edits) continue;
      const [outcome] = await Promise.allSettled([send(path, question())]);
      if (asked === edits) return outcome;
    }
  }

  /** @param {PromiseSettledResult<Http.Answer<"post", Path>>} outcome */
  function settle(outcome) {
    running = null;
    trouble.hidden = true;
    part.removeAttribute("data-busy");
    part.toggleAttribute("data-stale", outcome.status === "rejected");
    if (outcome.status === "rejected") return refused(outcome.reason);
    form.clearError();
    part.dataset.answered = "true";
    const summary = show(outcome.value);
    speech = setTimeout(() => part.isConnected && announce(summary), QUIET_MS);
  }

  function refresh() {
    edits++;
    clearTimeout(speech);
    part.toggleAttribute("data-busy", true);
    running ??= newest().then(settle);
    return running;
  }

  form.onEdit = refresh;
  return refresh;
}
