// Fields that outlive a reload. They are named as the API names them, so a refusal finds the field that caused it.
import { el } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { load, save } from "../lib/preferences.js";

export class Form {
  #key;
  #inputs = new Map();
  #lastEdited;
  #error;
  /** Called with a field's name when someone edits it. */
  onEdit = () => {};

  constructor(name, defaults) {
    this.#key = `lab.${name}`;
    this.#error = el("p.error", { id: `${name}-error`, role: "alert" });
    this.values = { ...defaults, ...load(localStorage, this.#key) };
  }

  /** A field's text, or null if it is blank. */
  filled = (name) => this.values[name]?.trim() || null;

  set(changes) {
    save(localStorage, this.#key, Object.assign(this.values, changes));
    for (const name of Object.keys(changes)) this.#paint(name);
  }

  input(name, attributes = {}) {
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    return this.#bind(name, el("input", { ...plain, ...attributes }));
  }

  text = (name, title, attributes) => el("label.field", title, this.input(name, attributes));

  amount = (name, title, placeholder) => this.text(name, title, { inputmode: "decimal", placeholder });

  toggle = (name, title) => el("label.toggle", title, this.input(name, { type: "checkbox", role: "switch" }));

  /** `options` are pairs of a value and its text. */
  select(name, title, options) {
    if (!options.some(([value]) => value === this.values[name])) this.values[name] = options[0][0];
    const choices = options.map(([value, text]) => el("option", { value }, text));
    return el("label.field", title, this.#bind(name, el("select", choices)));
  }

  clearError() {
    this.#error.remove();
    for (const input of this.#inputs.values()) {
      input.removeAttribute("aria-invalid");
      input.removeAttribute("aria-describedby");
    }
  }

  /** Shows a refusal in the `.line` of the field that caused it. Returns that field, if it is one of these. */
  blame(refusal) {
    this.clearError();
    if (refusal.kind !== "bad_input") return undefined;
    const { suspects, cause } = trace(refusal.message, [...this.#inputs.keys()]);
    const input = this.#inputs.get(suspects.includes(this.#lastEdited) ? this.#lastEdited : suspects[0]);
    if (!input) return undefined;
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", this.#error.id);
    this.#error.textContent = sentence(cause);
    input.closest(".line").append(this.#error);
    return input;
  }

  #bind(name, input) {
    input.name = name;
    input.oninput = () => {
      this.#lastEdited = name;
      this.set({ [name]: input[stateOf(input)] });
      this.onEdit(name);
    };
    this.#inputs.set(name, input);
    this.#paint(name);
    return input;
  }

  #paint(name) {
    const input = this.#inputs.get(name);
    const value = this.values[name] ?? "";
    if (input && input[stateOf(input)] !== value) input[stateOf(input)] = value;
  }
}

const stateOf = (input) => (input.type === "checkbox" ? "checked" : "value");

/** A message starts with the way to its cause, "'rules': raise_pays: flush: …", or else mentions a field by name. */
function trace(message, names) {
  const steps = message.replace(/^'(\w+)':/, "$1:").split(": ");
  let suspects = names;
  let depth = 0;
  for (; depth < steps.length - 1; depth++) {
    const closer = suspects.filter((name) => name.split(".")[depth] === steps[depth]);
    if (!closer.length) break;
    suspects = closer;
  }
  const cause = steps.slice(depth).join(": ");
  if (!depth && message.startsWith("'")) return { suspects: [], cause };
  const place = (name) => cause.toLowerCase().search(`\\b${name.split(".").at(-1)}\\b`);
  const named = suspects.filter((name) => place(name) >= 0).sort((a, b) => place(a) - place(b));
  return { suspects: named.length || !depth ? named : suspects, cause: cause.replace(/(?<=[a-z])_(?=[a-z])/g, " ") };
}
