/**
 * Hands the focus on once a choice is made in a menu, so that the next key doesn't change it again.
 * Arrow keys only pass through the choices, so they keep the focus until Enter.
 * @param {HTMLSelectElement} menu
 * @param {() => HTMLElement | null} next
 */
export function leaveWhenChosen(menu, next) {
  let isBrowsing = false;
  let hasBrowsed = false;
  const leave = () => next()?.focus({ preventScroll: true });
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && hasBrowsed) {
      event.preventDefault();
      event.stopPropagation();
      leave();
    }
    isBrowsing = /^(Arrow|Page|Home|End)/.test(event.key);
    setTimeout(() => {
      isBrowsing = false;
    });
  });
  menu.addEventListener("change", () => {
    hasBrowsed = isBrowsing;
    if (!isBrowsing) leave();
  });
  menu.addEventListener("blur", () => {
    hasBrowsed = false;
  });
  return menu;
}
