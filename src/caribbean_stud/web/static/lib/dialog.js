import { button, el, fill, present } from "./dom.js";

/**
 * The browser gives the focus back to what opened a dialog, but drops it if that has since been hidden, disabled or
 * removed. It then goes to the nearest control that is left, such as the button of the menu that held it.
 * @param {Element | null} opener
 */
function refocus(opener) {
  for (let place = opener?.isConnected ? opener : document.querySelector("body"); place; place = place.parentElement) {
    for (const control of place.querySelectorAll("button, a[href], input, select, summary")) {
      if (control instanceof HTMLElement) control.focus();
      if (document.activeElement === control) return;
    }
  }
}

/**
 * Opens a modal panel, which is removed when it closes. Escape closes it too.
 * @param {string} title
 * @param {Child} content
 */
export function openDialog(title, content, kind = "") {
  const close = button("×", () => dialog.close(), "quiet.close");
  close.setAttribute("aria-label", "Close");
  // Asked for twice, as by a double click while its content loads, a panel still opens once.
  for (const open of document.querySelectorAll("dialog")) {
    if (open.ariaLabel !== title) continue;
    open.close();
    open.remove();
  }
  const opener = document.activeElement;
  /** @type {HTMLDialogElement} */
  const dialog = el(
    `dialog.panel.${kind}`,
    { "aria-label": title, onclose, oncancel: () => (escaped = true) },
    el("header", { role: "none" }, el("h2", title), close),
    el(".panel-body", content),
  );
  let escaped = false;
  function onclose() {
    dialog.remove();
    if (document.activeElement !== document.body) return;
    if (opener !== document.body) refocus(opener);
    // With the focus nowhere, the next Enter would place a bet.
    else if (escaped) Object.assign(present(document.querySelector("h1")), { tabIndex: -1 }).focus();
  }
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks a question. Resolves to the value of the answer, or to undefined if it is dismissed.
 * @template const Value
 * @param {string} title
 * @param {Child} content
 * @param {readonly (readonly [text: string, value: Value])[]} answers
 * @param {AbortSignal} [signal]
 * @returns {Promise<Value | undefined>}
 */
export function ask(title, content, answers, signal) {
  return new Promise((resolve) => {
    const buttons = answers.map(([text, value], index) =>
      button(
        text,
        (event) => {
          if (event.detail === 2) return; // The second half of the double click that opened this.
          resolve(value);
          dialog.close();
        },
        index ? "" : "primary",
      ),
    );
    const dialog = openDialog(title, [content, el(".row", buttons)], "narrow");
    dialog.addEventListener("close", () => resolve(undefined));
    signal?.addEventListener("abort", () => dialog.close());
    buttons[0].focus();
  });
}

/**
 * A part of a panel that is drawn again whenever `game` fires "shown". The focus stays on its button.
 * @template {EventTarget} Game
 * @param {Game} game @param {(game: Game) => Child} draw @param {AbortSignal} signal
 */
export function following(game, draw, signal) {
  const node = el("div", draw(game));
  function redraw() {
    const next = el("div", draw(game));
    if (next.isEqualNode(node)) return;
    const [before, after] = [node, next].map((part) => [...part.querySelectorAll("button")]);
    const at = before.findIndex((each) => each.matches(":focus"));
    fill(node, [...next.childNodes]);
    if (at < 0) return;
    // By its words first: as rows come and go, its place may fall to a button that does something else.
    (after.find((each) => each.textContent === before[at].textContent) ?? after[at] ?? after.at(-1))?.focus();
  }
  game.addEventListener("shown", redraw, { signal });
  return node;
}

/** Closes a panel once `game` has shown that it is out of date. @param {() => boolean} isCurrent @param {HTMLDialogElement} dialog @param {EventTarget} game */
export function closeUnless(isCurrent, dialog, game) {
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  game.addEventListener("shown", () => isCurrent() || dialog.close(), { signal: closed.signal });
}
