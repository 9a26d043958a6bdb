// The controls for each kind of prompt. They only put the answer into words: the server reads it.
import { card } from "../lib/cards.js";
import { button, el, present } from "../lib/dom.js";
import { capital, cardName } from "../lib/format.js";
import { payment, seatsIn, toggleSeat } from "./typing.js";

/** @typedef {(answer: string) => void} Send */

/** @param {Child} text @param {string} key @param {() => unknown} onPress */
export function keyButton(text, key, onPress, kind = "") {
  // The second half of a double click would answer the next step unread.
  const node = button(
    [text, el("kbd", { "aria-hidden": "true" }, key)],
    (event) => event.detail === 2 || onPress(),
    kind,
  );
  if (!key.endsWith("↵")) node.setAttribute("aria-keyshortcuts", key);
  return node;
}

/** The card that a choice gives up, if it is an exchange. @param {string} choice */
const discardOf = (choice) => choice.match(/^exchange (..)$/)?.[1];

/** @param {string[]} choices @param {Send} send */
const words = (choices, send, then = "↵") =>
  choices
    .filter((word) => !discardOf(word))
    .map((word) => keyButton(capital(word), word[0].toUpperCase() + then, () => send(word)));

/** A button for each card that may be given up. Its key is its place in the hand. @param {string[]} choices @param {Send} send */
function discards(choices, send) {
  const buttons = choices.filter(discardOf).map((choice, index) => {
    const code = present(discardOf(choice));
    const node = keyButton(card(code), String(index + 1), () => send(choice));
    node.ariaLabel = `Exchange card ${index + 1}, the ${cardName(code)}`;
    return node;
  });
  return buttons.length > 0 && el(".discards", el("span", "Exchange"), buttons);
}

/**
 * The line that typing goes to. Nothing is sent before Enter, so the end of a word can't spill into the next step.
 * @param {Send} send
 * @param {Attributes} attributes
 */
function answerLine(send, attributes) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: 40 };
  const line = el("input", { id: "answer", "aria-labelledby": "asked", ...plain, ...attributes });
  const submit = () => (line.value.trim() ? send(line.value) : line.focus());
  line.onkeydown = (event) => {
    if (event.key === "Enter" && !event.repeat) submit();
  };
  return { line, submit };
}

/** @param {Api.Prompt} prompt @param {Send} send */
function choose({ choices }, send) {
  /** @param {string} text */
  const read = (text) => send(choices.filter(discardOf)[Number(text) - 1] ?? text);
  const { line } = answerLine(read, { class: "spare", placeholder: " ", tabindex: -1 });
  return [el(".answers", words(choices, send)), discards(choices, send), line];
}

/** @param {Api.Prompt} prompt @param {Send} send */
function pay({ kind, choices }, send) {
  const { line, submit } = answerLine((text) => send(payment(text)), { inputmode: "decimal", placeholder: "Amount" });
  const done = keyButton(kind === "fee" ? "Charge" : "Pay", "Enter", submit, "primary");
  return el(".answers.payment", line, done, words(choices, send));
}

/** @param {Api.Prompt} prompt @param {Send} send */
function pickSeats({ kind, choices }, send) {
  const { line, submit } = answerLine(send, {
    inputmode: "numeric",
    placeholder: kind === "order" ? "In order" : "Seats",
  });
  const toggles = choices.map((seat) => {
    const toggle = button(seat, () => {
      line.value = toggleSeat(line.value, seat);
      draw();
    });
    toggle.ariaLabel = `Seat ${seat}`;
    toggle.onkeydown = (event) => {
      if (event.key !== "Enter" || !line.value) return;
      event.preventDefault(); // Enter confirms the seats, and Space picks them.
      if (!event.repeat) submit();
    };
    return toggle;
  });
  function draw() {
    for (const [index, seat] of choices.entries()) {
      const isPicked = seatsIn(line.value).includes(seat);
      toggles[index].ariaPressed = String(isPicked);
      document.querySelector(`[data-seat="${seat}"]`)?.classList.toggle("chosen", isPicked);
    }
  }
  line.oninput = draw;
  draw();
  const done = keyButton("Done", "Enter", submit, "primary");
  return [el(".seat-keys", toggles), el(".answers", line, kind === "seats" && words(["all", "none"], send), done)];
}

/**
 * @param {Api.Prompt} prompt
 * @param {Send} send
 * @param {boolean} isOnlyStep With no step to spill into, one key answers at once, as at the table.
 */
export function answerControls(prompt, send, isOnlyStep) {
  if (isOnlyStep) return [el(".answers", words(prompt.choices, send, "")), discards(prompt.choices, send)];
  return { choice: choose, payment: pay, fee: pay, seats: pickSeats, order: pickSeats }[prompt.kind](prompt, send);
}
