// Keeps a socket to the server open, whatever happens to the network or the server.
import { address, confirmPlayer } from "../lib/api.js";
import { byId } from "../lib/dom.js";

/** @typedef {({type: "scene"} & Api.Scene) | {type: "meter", meter: string} | {type: "unseated"}} Message */

const POLICY_VIOLATION = 1008;

/**
 * Returns a function that tells the server that the player is still here.
 * @param {object} handlers
 * @param {(message: Message) => void} handlers.onMessage
 * @param {(reason: string) => boolean} handlers.onRefused Returns whether to give up.
 * @param {() => void} handlers.onBreak Messages may have been missed.
 */
export function connect({ onMessage, onRefused, onBreak }) {
  /** @type {WebSocket} */
  let socket;
  let delay = 250;

  function open() {
    /** @type {Promise<void> | undefined} */
    let confirmed;
    socket = new WebSocket(location.origin.replace("http", "ws") + address("/table/live"));
    socket.onmessage = async ({ data }) => {
      confirmed ??= confirmPlayer(); // The socket is for whoever had the cookie when it opened.
      await confirmed;
      delay = 250;
      byId("offline").hidden = true;
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      onBreak();
      if (code === POLICY_VIOLATION && onRefused(reason)) return;
      byId("offline").hidden = false;
      setTimeout(() => socket.readyState === WebSocket.CLOSED && open(), delay);
      delay = Math.min(2 * delay, 3000);
    };
  }

  // A phone that has slept may hold a dead socket without knowing it.
  function reopen() {
    if (document.hidden) return;
    const old = socket;
    old.onclose = old.onmessage = null;
    if (old.readyState === WebSocket.OPEN) old.close();
    else old.onopen = () => old.close();
    onBreak();
    open();
  }

  document.addEventListener("visibilitychange", reopen);
  addEventListener("online", reopen);
  open();
  return () => socket.readyState === WebSocket.OPEN && socket.send("here");
}
