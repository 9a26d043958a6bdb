// Keeps a socket to the server open, whatever happens to the network or the server, and carries actions on it.
import { address, dropDeadConnections, Refusal } from "../lib/api.js";
import { byId } from "../lib/dom.js";

/** @typedef {({type: "scene"} & Api.Scene) | {type: "meter", meter: string} | {type: "unseated"}} News */
/** @typedef {{type: "reply", id: number, status: number, body: Api.Scene & Api.Problem}} Reply */
/**
 * @typedef {object} Listener
 * @property {(news: News) => void} onNews
 * @property {(reason: string) => boolean} onRefused Returns whether to give up.
 * @property {() => void} onBreak News may have been missed.
 */

const POLICY_VIOLATION = 1008;
/** Three of the server's heartbeats. */
const SILENCE = 6000;
const [FIRST_DELAY, LONGEST_DELAY] = [250, 3000];

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {text: string, answer: (reply: Reply) => void}>} */
  #unanswered = new Map();
  #calls = 0;
  #heard = 0;
  #delay = FIRST_DELAY;
  #url;
  #listener;

  /** The server refuses the socket if the cookie is no longer `player`'s. @param {string} player @param {Listener} listener */
  constructor(player, listener) {
    this.#url = new URL(address("/table/live", { heartbeat: true, player }), location.href.replace("http", "ws"));
    this.#listener = listener;
    // By the date rather than a timeout, which stands still while a phone sleeps.
    setInterval(() => {
      if (!this.#socket || Date.now() - this.#heard < SILENCE) return;
      this.#drop();
      dropDeadConnections();
      this.#retry();
    }, 500);
  }

  open() {
    const socket = new WebSocket(this.#url);
    [this.#socket, this.#heard] = [socket, Date.now()];
    socket.onopen = () => {
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      this.#drop();
      if (!(code === POLICY_VIOLATION && this.#listener.onRefused(reason))) this.#retry();
    };
  }

  /** Sends an action, and again on each new socket until it is answered: it must be safe to repeat. @type {Http.Send<"post">} */
  post = async (path, ...[body]) => {
    const id = ++this.#calls;
    const text = JSON.stringify({ id, path, body });
    /** @type {Reply} */
    const reply = await new Promise((answer) => {
      this.#unanswered.set(id, { text, answer });
      this.#send(text);
    });
    this.#unanswered.delete(id);
    if (reply.status !== 200) throw new Refusal(reply.body);
    return /** @type {never} */ (reply.body);
  };

  sayHere() {
    this.#send("here");
  }

  /** @param {string} text */
  #send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** @param {News | Reply | {type: "heartbeat"}} message */
  #hear(message) {
    [this.#heard, this.#delay] = [Date.now(), FIRST_DELAY];
    byId("offline").hidden = true;
    if (message.type === "reply") this.#unanswered.get(message.id)?.answer(message);
    else if (message.type !== "heartbeat") this.#listener.onNews(message);
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#listener.onBreak();
  }

  #retry() {
    byId("offline").hidden = false;
    setTimeout(() => this.open(), this.#delay);
    this.#delay = Math.min(2 * this.#delay, LONGEST_DELAY);
  }
}
