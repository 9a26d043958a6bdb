// The countdown at a shared table. The server keeps the real one.
import { announce, el, fill } from "../lib/dom.js";
import { minutes } from "./sitting.js";

const TASKS = { betting: "to bet", deciding: "to decide", declaring: "to declare" };
const WARN_AT = 10;

let timer;

export function runClock(node, scene) {
  clearInterval(timer);
  node.hidden = scene.seconds_left === null;
  if (node.hidden) return;
  const mine = scene.table.waiting_for.includes(scene.you.seat);
  let shown;
  const tick = () => {
    const left = Math.max(0, scene.seconds_left - (Date.now() - scene.received) / 1000);
    node.style.setProperty("--left", left / scene.table.clock_seconds);
    if (shown === Math.ceil(left)) return;
    shown = Math.ceil(left);
    fill(node, el("b", minutes(shown)), " ", el("span", TASKS[scene.table.phase]));
    node.classList.toggle("urgent", mine && shown <= WARN_AT);
    if (mine && shown === WARN_AT) announce(`${WARN_AT} seconds ${TASKS[scene.table.phase]}.`);
  };
  timer = setInterval(tick, 200);
  tick();
}
