import { button, el } from "./dom.js";

/** Opens a modal panel, which is removed when it closes. Escape closes it too. */
export function openDialog(title, content, kind = "") {
  const close = button("×", () => dialog.close(), "quiet.close");
  close.setAttribute("aria-label", "Close");
  const dialog = el(
    `dialog.panel.${kind}`,
    { "aria-label": title, onclose: () => dialog.remove() },
    el("header", el("h2", title), close),
    el(".panel-body", content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks a question. Resolves to the value of the answer, or to undefined if it is dismissed. */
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
