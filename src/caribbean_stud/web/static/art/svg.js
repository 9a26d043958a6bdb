// The palette and drawing helpers. All markup is built from constants and uses presentation attributes only,
// because the page's content security policy refuses inline styles.

export const INK = "#1c1a2b";
export const GOLD = "#e6b84f";
export const BRONZE = "#a9781f";
export const RED = "#b5202f";
export const NAVY = "#1f3f7c";
export const TEAL = "#127069";
export const IVORY = "#fffdf7";

/** @param {number} count @param {(index: number) => string} draw */
export const repeat = (count, draw) => Array.from({ length: count }, (_, i) => draw(i)).join("");
/** @param {string} transform @param {string} markup */
export const place = (transform, markup) => `<g transform="${transform}">${markup}</g>`;
/** @param {string} markup */
export const mirrored = (markup) => markup + place("scale(-1 1)", markup);
/** @param {number} count @param {string} markup */
export const around = (count, markup) => repeat(count, (i) => place(`rotate(${(i * 360) / count})`, markup));
/** @param {string} markup */
export const doubleEnded = (markup) => markup + place("rotate(180 125 175)", markup);

/**
 * A shape, outlined if its group has a stroke.
 * @param {string} d
 * @param {string} fill
 */
export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
/** @param {number} x @param {number} y @param {number} r @param {string} fill */
export const disc = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
/** @param {string} d @param {string} fill */
export const tint = (d, fill, opacity = 1) => `<path d="${d}" fill="${fill}" opacity="${opacity}" stroke="none"/>`;
/** @param {string} d */
export const line = (d, width = 1, colour = INK, extra = "") =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}" ${extra}/>`;
/** @param {string} d @param {number} width @param {string} colour */
export const band = (d, width, colour) => line(d, width + 2, INK) + line(d, width, colour);
/** @param {string} d @param {number} size @param {number} gap @param {string} colour */
export const dots = (d, size, gap, colour) =>
  line(d, size, colour, `stroke-linecap="round" stroke-dasharray="0 ${gap}"`);
/** @param {string} d @param {number} size @param {string} colour */
export const beads = (d, size, colour) => dots(d, size + 1.6, size + 1, INK) + dots(d, size, size + 1, colour);
/** @param {number} r */
export const circlePath = (r) => `M0 ${-r}a${r} ${r} 0 0 1 0 ${2 * r}a${r} ${r} 0 0 1 0 ${-2 * r}Z`;

/** @param {string} attributes @param {string} markup */
export function svg(attributes, markup) {
  const template = document.createElement("template");
  template.innerHTML = `<svg ${attributes} aria-hidden="true">${markup}</svg>`;
  return document.adoptNode(/** @type {SVGSVGElement} */ (template.content.firstChild));
}

/** @type {SVGSVGElement | undefined} */
let sprite;

/**
 * Returns the id of a shared drawing, adding it to the document's hidden sprite on first use.
 * @param {string} name
 * @param {(id: string) => string} draw
 */
export function define(name, draw) {
  const id = `art-${name}`;
  sprite ??= svg(`class="art-sprite" width="0" height="0"`, "<defs></defs>");
  if (!sprite.isConnected) document.body.append(sprite);
  if (!sprite.getElementById(id)) {
    const markup = draw(id);
    sprite.firstElementChild?.insertAdjacentHTML("beforeend", markup);
  }
  return id;
}

/** @param {string} name @param {() => string} draw */
export const shared = (name, draw) => `<use href="#${define(name, (id) => `<g id="${id}">${draw()}</g>`)}"/>`;

/**
 * A paint that tiles `markup`.
 * @param {string} name
 * @param {number} width
 * @param {number} height
 * @param {string} markup
 */
export function pattern(name, width, height, markup) {
  const size = `width="${width}" height="${height}" patternUnits="userSpaceOnUse"`;
  return `url(#${define(name, (id) => `<pattern id="${id}" ${size}>${markup}</pattern>`)})`;
}
