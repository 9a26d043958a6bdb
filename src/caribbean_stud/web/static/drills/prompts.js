// The controls for each kind of prompt. They only put the answer into words: the server reads it.
import { button, el, fill } from "../lib/dom.js";
import { capital } from "../lib/format.js";

export function keyButton(text, key, onPress, kind = "") {
  // The second half of a double click would answer the next step unread.
  const press = (event) => event.detail === 2 || onPress();
  const node = button([text, el("kbd", { "aria-hidden": "true" }, key)], press, kind);
  node.setAttribute("aria-keyshortcuts", key);
  return node;
}

const words = (choices, send) =>
  choices.map((word) => keyButton(capital(word), word[0].toUpperCase(), () => send(word)));

function payment({ choices }, send) {
  const submit = () => send(amount.value);
  const onkeydown = (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey) return;
    const word = !amount.value && choices.find((each) => each[0] === event.key.toLowerCase());
    if (!word && event.key !== "Enter") return;
    event.preventDefault();
    send(word || amount.value);
  };
  const amount = el("input", {
    id: "amount",
    inputmode: "decimal",
    autocomplete: "off",
    maxlength: 40,
    placeholder: "Amount",
    "aria-labelledby": "asked",
    onkeydown,
  });
  return el(".answers.payment", amount, keyButton("Pay", "Enter", submit, "primary"), words(choices, send));
}

function seats({ kind, choices }, send) {
  let picked = [];
  const summary = el("p.picked", { "aria-live": "polite" });
  const toggles = choices.map((seat) => {
    const onclick = () => pick(picked.includes(seat) ? picked.filter((each) => each !== seat) : [...picked, seat]);
    return el(
      "button.button",
      { type: "button", onclick, "aria-label": `Seat ${seat}`, "aria-keyshortcuts": seat },
      seat,
    );
  });
  const pick = (chosen) => {
    picked = chosen;
    for (const [index, toggle] of toggles.entries()) {
      toggle.setAttribute("aria-pressed", String(picked.includes(choices[index])));
      document
        .querySelector(`[data-seat="${choices[index]}"]`)
        ?.classList.toggle("chosen", picked.includes(choices[index]));
    }
    const ordered = kind === "order";
    fill(summary, picked.join(ordered ? " → " : ", ") || (ordered ? "Press them in order" : "No seat chosen"));
    confirm.disabled = !picked.length;
  };
  const confirm = keyButton("Done", "Enter", () => send(picked.join(" ")), "primary");
  pick([]);
  return [el(".seat-keys", toggles), el(".answers", summary, kind === "seats" && words(["none"], send), confirm)];
}

export function answerControls(prompt, send) {
  if (prompt.kind === "choice") return el(".answers", words(prompt.choices, send));
  return (prompt.kind === "payment" ? payment : seats)(prompt, send);
}
