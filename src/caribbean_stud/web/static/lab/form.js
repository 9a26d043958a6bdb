// Fields that outlive a reload. They are named as the API names them, so a refusal finds the field that caused it.
import { Refusal } from "../lib/api.js";
import { el, toast } from "../lib/dom.js";
import { inWords, typedAmount } from "../lib/format.js";
import { load, save } from "../lib/preferences.js";
import { causeIn, fieldsAt } from "./fields.js";

/** @import { Values } from "./fields.js" */

export class Form {
  #key;
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  #inputs = new Map();
  #lastEdited = "";
  #isSubmitting = false;
  #blamed = { name: "", cause: "" };
  #error;
  /** Called with a field's name when someone edits it. @type {(name: string) => void} */
  onEdit = () => {};

  /** @param {string} name @param {Values} defaults */
  constructor(name, defaults) {
    this.#key = `lab.${name}`;
    this.#error = el("p.error", { id: `${name}-error`, role: "alert" });
    // A tab keeps to its own values. A new one starts from the latest of any.
    const kept = /** @type {Values | null} */ (load(sessionStorage, this.#key) ?? load(localStorage, this.#key));
    this.values = { ...defaults, ...kept };
    save(sessionStorage, this.#key, this.values);
  }

  /** @param {string} name */
  typed = (name) => String(this.values[name] ?? "");

  /** @param {string} name */
  isOn = (name) => Boolean(this.values[name]);

  /** A field's text, or null if it is blank. @param {string} name */
  filled = (name) => this.typed(name).trim() || null;

  /** The same for an amount. @param {string} name */
  sum = (name) => typedAmount(this.typed(name)) || null;

  /** @param {Values} changes */
  set(changes) {
    Object.assign(this.values, changes);
    for (const storage of [sessionStorage, localStorage]) save(storage, this.#key, this.values);
    for (const name of Object.keys(changes)) this.#paint(name);
  }

  /** @param {string} name @param {Attributes} attributes */
  input(name, attributes = {}) {
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    return this.#bind(name, el("input", { ...plain, ...attributes }));
  }

  /** @param {string} name @param {Child} title @param {Attributes} [attributes] */
  text = (name, title, attributes) => el("label.field", title, this.input(name, attributes));

  /** @param {string} name @param {Child} title @param {string} [placeholder] */
  amount = (name, title, placeholder) => this.text(name, title, { inputmode: "decimal", placeholder });

  /** @param {string} name @param {Child} title */
  toggle = (name, title) => el("label.toggle", title, this.input(name, { type: "checkbox", role: "switch" }));

  /**
   * `options` are pairs of a value and its text.
   * @param {string} name
   * @param {Child} title
   * @param {string[][]} options
   */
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

  /**
   * Shows a refusal in the `.line` of the field that caused it. Returns that field, if it is one of these.
   * Where the path leads to several, the fault lies with the one whose edit brought it on.
   * @param {{ kind: string, message: string, path?: string[] }} refusal
   */
  blame({ kind, message, path = [] }) {
    const cause = causeIn(message, path);
    const standing = this.#error.isConnected && this.#blamed.cause === cause ? this.#blamed.name : "";
    this.clearError();
    if (kind !== "bad_input") return undefined;
    const suspects = fieldsAt([...this.#inputs.keys()], path);
    const name =
      [standing, this.#lastEdited].find((each) => suspects.includes(each)) ?? (path.length ? suspects[0] : "");
    const input = this.#inputs.get(name);
    if (!input) return undefined;
    this.#blamed = { name, cause };
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", this.#error.id);
    this.#error.textContent = cause;
    input.closest("details")?.setAttribute("open", "");
    input.closest(".line")?.append(this.#error);
    return input;
  }

  /**
   * Runs a job, unless one is running. A refusal takes the focus to its field, or is shown by itself if it has none.
   * @template Result
   * @param {() => Promise<Result>} job
   */
  async submit(job) {
    if (this.#isSubmitting) return undefined;
    this.#isSubmitting = true;
    try {
      return await job();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      const input = this.blame(refusal);
      if (input) input.focus();
      else toast(inWords(refusal.message));
      return undefined;
    } finally {
      this.#isSubmitting = false;
    }
  }

  /** @param {string} name @param {HTMLInputElement | HTMLSelectElement} input */
  #bind(name, input) {
    input.name = name;
    input.oninput = () => {
      this.#lastEdited = name;
      this.set({ [name]: isSwitch(input) ? input.checked : input.value });
      this.onEdit(name);
    };
    this.#inputs.set(name, input);
    this.#paint(name);
    return input;
  }

  /** @param {string} name */
  #paint(name) {
    const input = this.#inputs.get(name);
    if (input && isSwitch(input)) input.checked = this.isOn(name);
    else if (input && input.value !== this.typed(name)) input.value = this.typed(name);
  }
}

/** @param {HTMLInputElement | HTMLSelectElement} input @returns {input is HTMLInputElement & { type: "checkbox" }} */
const isSwitch = (input) => input.type === "checkbox";
