// Building the page. Children are added as nodes or text, never as markup, so names stay text.

export const byId = (id) => document.getElementById(id);

/** el("button.primary", { onclick, "aria-label": "Deal" }, "Deal"). The attributes may be left out. */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.classList.add(...classes.filter(Boolean));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...rest);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const button = (label, onclick, kind = "") => el(`button.button.${kind}`, { type: "button", onclick }, label);

/** Says something to a screen reader. The page needs an #announcer. */
export function announce(text) {
  const log = byId("announcer");
  log.append(el("p", text));
  if (log.childElementCount > 12) log.firstElementChild.remove();
}

export function toast(text) {
  document.querySelector(".toast.passing")?.remove();
  const node = el("p.toast.passing", { role: "alert" }, text);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(node);
  setTimeout(() => node.remove(), 5000);
}
