// Building the page. Children are added as nodes or text, never as markup, so names stay text.

/**
 * Something that the page is built to have, such as the result of a query.
 * @template T
 * @param {T | null | undefined} value
 */
export function present(value) {
  if (value == null) throw new TypeError("Something that the page needs is missing");
  return value;
}

/** @param {string} id */
export const byId = (id) => present(document.getElementById(id));

/** @param {Attributes | Child} value @returns {value is Attributes} */
const isAttributes = (value) => value?.constructor === Object;

/**
 * el("button.primary", { onclick, "aria-label": "Deal" }, "Deal"). The attributes may be left out.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Attributes | Child} [first]
 * @param {Child[]} children
 */
export function el(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = /** @type {ElementFor<Selector>} */ (document.createElement(tag || "div"));
  if (classes.length) node.classList.add(...classes.filter(Boolean));
  if (!isAttributes(first)) return fill(node, first, children);
  for (const [name, value] of Object.entries(first)) {
    if (typeof value === "function") Object.assign(node, { [name]: value });
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(node, children);
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (!child && child !== 0) return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? child.flatMap(nodesOf) : [String(child)];
}

/**
 * @template {Element} Parent
 * @param {Parent} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...nodesOf(children));
  return node;
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick */
export const button = (label, onclick, kind = "") => el(`button.button.${kind}`, { type: "button", onclick }, label);

/** Says something to a screen reader. The page needs an #announcer. @param {string} text */
export function announce(text) {
  [...document.querySelectorAll(":modal")].at(-1)?.append(el("p.unseen", { role: "alert" }, text)); // It mutes the log.
  const log = byId("announcer");
  log.append(el("p", text));
  if (log.childElementCount > 12) log.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast.passing")?.remove();
  const node = el("p.toast.passing", { role: "alert" }, text);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(node);
  setTimeout(() => node.remove(), 5000);
}
