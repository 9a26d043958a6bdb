"""What makes a page hard to read or to touch."""

SCREENS = [{"width": 360, "height": 560}, {"width": 640, "height": 280}, {"width": 1280, "height": 800}]

_FIND = """(isTouched) => {
  const found = new Set();
  const root = document.documentElement;
  const KEPT_APART = [
    ["#stage .other :is(.stack, .hand-name:not(:empty))", "#stage .other .seat-name"],
    ["#stage .own .card", "#stage .paytable, #talk"],
    ["#stage .own .spot-title", "#stage :is(.placard, .clock)"],
  ];
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((node) => node.checkVisibility({ visibilityProperty: true }))
      .map((node) => node.getBoundingClientRect());
  const meets = (a) => (b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 3;
  if (root.scrollWidth > root.clientWidth) found.add("the page scrolls sideways");
  for (const node of document.querySelectorAll("body :not(svg *, .unseen *, option)")) {
    if (!node.checkVisibility({ opacityProperty: true })) continue;
    const fault = (what) => found.add(`${what}: ${node.localName}.${node.className} in .${node.parentNode.className}`);
    const font = parseFloat(getComputedStyle(node).fontSize);
    const hasText = [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
    if (hasText && font < 11) fault(`text of ${font} px`);
    if (node.matches("input:not([type=checkbox]), select") && font < 16) fault("iOS would zoom");
    const { width, height } = (node.matches("[type=checkbox]") ? node.closest("label") : node).getBoundingClientRect();
    const least = Math.min(height, width);
    if (isTouched && node.matches("button, input, select, nav a") && least < 43.5) fault(`a control of ${least} px`);
    if (node.matches(".tile dd > .figure")) {
      if (node.getClientRects().length > 1 || node.scrollWidth > node.clientWidth) fault("a figure that doesn't fit");
    }
  }
  for (const [over, under] of KEPT_APART) {
    for (const one of boxes(over)) if (boxes(under).some(meets(one))) found.add(`${over} is over ${under}`);
  }
  return [...found];
}"""


def faults(page, size):
    page.set_viewport_size(size)
    return [f"{size['width']} wide, {fault}" for fault in page.evaluate(_FIND, size["width"] < 760)]
