// The countdown at a shared table. The server keeps the real one.
import { announce, el, fill } from "../../lib/dom.js";
import { minutes } from "../sitting.js";

/** @type {Partial<Record<Api.Phase, string>>} */
const TASKS = { betting: "to bet", deciding: "to decide", declaring: "to declare" };
const WARN_AT = 10;

let timer = 0;

/** @param {HTMLElement} node @param {import("../game.js").TimedScene} scene */
export function runClock(node, scene) {
  clearInterval(timer);
  const seconds = scene.seconds_left;
  node.hidden = seconds === null;
  if (seconds === null) return;
  const mine = scene.table.waiting_for.includes(scene.you.seat);
  let shown = -1;
  const tick = () => {
    const left = Math.max(0, seconds - (Date.now() - scene.received) / 1000);
    node.style.setProperty("--left", String(left / scene.table.clock_seconds));
    if (shown === Math.ceil(left)) return;
    shown = Math.ceil(left);
    fill(node, el("b", minutes(shown)), " ", el("span", TASKS[scene.table.phase]));
    node.classList.toggle("urgent", mine && shown <= WARN_AT);
    if (mine && shown === WARN_AT) announce(`${WARN_AT} seconds ${TASKS[scene.table.phase]}.`);
  };
  timer = setInterval(tick, 200);
  tick();
}
