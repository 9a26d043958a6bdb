// Timing. At a pace of zero everything happens at once.
import { preferences } from "../../lib/preferences.js";
import { play } from "./sound.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/** @param {Element} node @param {Element} place */
function offset(node, place) {
  const [here, there] = [node.getBoundingClientRect(), place.getBoundingClientRect()];
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  return `${x}px ${there.y + there.height / 2 - here.y - here.height / 2}px`;
}

export class Motion {
  /** Set while catching up with a hand that is already on the table. */
  skipping = false;

  get pace() {
    if (this.skipping || reducedMotion.matches || document.hidden) return 0;
    return preferences.turbo ? 0.25 : 1;
  }

  /** @param {Parameters<typeof play>[0]} name */
  sound(name) {
    if (!this.skipping && preferences.sound) play(name);
  }

  /** @param {number} milliseconds */
  async pause(milliseconds) {
    if (this.pace) await new Promise((resolve) => setTimeout(resolve, milliseconds * this.pace));
  }

  /**
   * Waits on a timer, not on the animation, which never ends in a tab that has just been hidden.
   * @param {Element} node @param {PropertyIndexedKeyframes} frames @param {number} milliseconds
   */
  async animate(node, frames, milliseconds, delay = 0) {
    if (!this.pace) return;
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: milliseconds * this.pace, delay: delay * this.pace, easing: EASE, fill: "both" };
    const animation = node.animate(frames, timing);
    await this.pause(milliseconds + delay);
    animation.cancel();
  }

  /** @param {Element} node @param {Element} from */
  arrive(node, from, delay = 0) {
    return this.animate(node, { translate: [offset(node, from), "0 0"], opacity: [0, 1, 1, 1] }, 380, delay);
  }

  /** @param {Element} node @param {Element} to */
  async depart(node, to) {
    await this.animate(node, { translate: ["0 0", offset(node, to)], opacity: [1, 1, 1, 0] }, 400);
    node.remove();
  }

  /** @param {Element} node @param {() => void} repaint */
  async flip(node, repaint, delay = 0) {
    await this.animate(node, { scale: ["1 1", "0 1.06"] }, 110, delay);
    repaint();
    await this.animate(node, { scale: ["0 1.06", "1 1"] }, 150);
  }
}
