// Keeps a socket to the server open, whatever happens to the network or the server.
import { address } from "../lib/api.js";
import { byId } from "../lib/dom.js";

const POLICY_VIOLATION = 1008;

/** Returns a function that tells the server that the player is still here. */
export function connect(onMessage, onRefused) {
  let socket;
  let delay = 250;

  function open() {
    socket = new WebSocket(location.origin.replace("http", "ws") + address("/table/live"));
    socket.onmessage = ({ data }) => {
      delay = 250;
      byId("offline").hidden = true;
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (code === POLICY_VIOLATION && onRefused(reason)) return;
      byId("offline").hidden = false;
      setTimeout(() => socket.readyState === WebSocket.CLOSED && open(), delay);
      delay = Math.min(2 * delay, 3000);
    };
  }

  // A phone that has slept may hold a dead socket without knowing it.
  function reopen() {
    if (document.hidden) return;
    socket.onclose = socket.onmessage = null;
    if (socket.readyState === WebSocket.OPEN) socket.close();
    else socket.onopen = ({ target }) => target.close();
    open();
  }

  document.addEventListener("visibilitychange", reopen);
  addEventListener("online", reopen);
  open();
  return () => socket.readyState === WebSocket.OPEN && socket.send("here");
}
