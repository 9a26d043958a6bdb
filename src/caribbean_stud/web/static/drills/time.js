// How long things take.
import { el } from "../lib/dom.js";

/** A time that something took: "4.2 s", or from a minute up, "1:05". @param {number} seconds */
export const duration = (seconds) => (seconds < 59.95 ? `${seconds.toFixed(1)} s` : clockFace(Math.round(seconds)));

/** @param {number} seconds */
const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** A running clock, which stops when it leaves the page. @param {number} seconds Already gone. */
export function stopwatch(seconds) {
  const [node, zero] = [el("span.stopwatch", { role: "timer" }, clockFace(seconds)), Date.now() - 1000 * seconds];
  const ticking = setInterval(() => {
    if (node.isConnected) node.textContent = clockFace((Date.now() - zero) / 1000);
    else clearInterval(ticking);
  }, 250);
  return node;
}
