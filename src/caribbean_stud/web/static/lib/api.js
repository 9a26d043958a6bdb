// Calls to the server. Tabs share one cookie, so each call also names the player whom this page is showing.
import { toast } from "./dom.js";
import { sentence } from "./format.js";

/** At ?practice the page plays the visitor's rehearsal instead of their real bankroll. */
export const rehearsing = new URLSearchParams(location.search).has("practice");

/** The route whose answer says whom the page shows from then on. */
const INTRODUCTION = rehearsing ? "/me" : "/session";
/** Routes that answer anyone, and so don't show that the cookie is kept. */
const PUBLIC = /^\/(session|lobby|lab)\b/;
const CAUGHT_UP = "caught up";
/** The most connections that a browser keeps to one server. */
const POOLED = 6;
/** Milliseconds between probes, and the longest wait for one. */
const [PROBE_GAP, PROBE_WAIT] = [2000, 5000];
const otherTabs = new BroadcastChannel("player");

/** @type {string | undefined} */
let shown;
/** The server has accepted `shown` once. Without this, a browser that keeps no cookie would reload for ever. */
let accepted = false;
let underWay = new AbortController();

export class Refusal extends Error {
  /** @param {Pick<Api.Problem, "error" | "message"> & Partial<Api.Problem>} problem */
  constructor(problem) {
    super(sentence(problem.message));
    this.kind = problem.error;
    this.path = problem.path ?? [];
  }
}

/** Relative, as every page is at the site's root, wherever that is. @param {string} path @param {object} [query] */
export function address(path, query = {}) {
  const pairs = Object.entries({ ...query, practice: rehearsing || undefined });
  const given = pairs.filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]);
  const parameters = new URLSearchParams(given).toString();
  return `api${path}${parameters && "?"}${parameters}`;
}

/** Loads the page again as whoever this browser now is. It never resolves, so nothing else is tried meanwhile. */
function catchUp() {
  sessionStorage.setItem(CAUGHT_UP, "yes");
  location.reload();
  return new Promise(() => {});
}

/** Resolves to false if the network is silent for so long. A refused connection isn't silence. @param {number} wait */
const probe = (wait) =>
  fetch("static/art/icon.svg", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(wait) }).then(
    () => true,
    (error) => error.name !== "TimeoutError",
  );

/**
 * A long count and a dead connection look alike, so probes go beside a call for as long as it is out.
 * The first goes ahead of it, to take a connection as old as the call's own.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} exchange
 */
export async function watched(exchange) {
  let isOut = true;
  async function check() {
    if (!isOut) return;
    if (await probe(PROBE_WAIT)) setTimeout(check, PROBE_GAP);
    else if (isOut) dropDeadConnections();
  }
  check();
  try {
    return await exchange(underWay.signal);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal({ error: "offline", message: "the server didn't answer. It is safe to try again" });
  } finally {
    isOut = false;
  }
}

/** @param {string} method @param {string} path @param {{query?: object, body?: unknown}} sent */
async function call(method, path, { query, body }) {
  const headers = new Headers(body ? { "content-type": "application/json" } : {});
  if (shown) headers.set("x-player", shown);
  const { response, result } = await watched(async (dropped) => {
    const signal = AbortSignal.any([dropped, AbortSignal.timeout(60_000)]);
    const response = await fetch(address(path, query), { method, headers, body: JSON.stringify(body), signal });
    return { response, result: response.status === 204 ? null : await response.json() };
  });
  if (response.status === 401) {
    if (accepted) await catchUp();
    if (shown) result.message = "this browser didn't keep the site's cookie. Allow cookies here, and try again";
  }
  if (!response.ok) throw new Refusal(result);
  accepted ||= headers.has("x-player") && !PUBLIC.test(path);
  if (path === INTRODUCTION) shown = result.id;
  return result;
}

/** @type {Http.Get} */
export const get = (path, query) => call("GET", path, { query: query ?? {} });
/** @type {Http.Send<"post">} */
export const post = (path, ...[body]) => call("POST", path, { body });
/** @type {Http.Send<"patch">} */
export const patch = (path, ...[body]) => call("PATCH", path, { body });

/**
 * When a network has gone quiet, calls under way are lost, and the connections that the browser keeps for later ones
 * may be dead. It closes one only when a call on it is given up, so each is tried with a short one.
 */
export function dropDeadConnections() {
  underWay.abort();
  underWay = new AbortController();
  for (let count = 0; count < POOLED; count++) probe(2000);
}

/** Resolves unless the browser has become another player, in which case the page catches up. */
export async function confirmPlayer() {
  if (shown) await get("/me").catch(() => {});
}

/** Tells the browser's other tabs that it has become another player. */
export const announceSwitch = () => otherTabs.postMessage("switched");

/**
 * Runs a job, and shows the server's refusal if there is one.
 * @template T
 * @param {() => T | Promise<T>} job
 * @param {(refusal: Refusal) => unknown} [onRefusal]
 */
export async function attempt(job, onRefusal) {
  try {
    return await job();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    onRefusal?.(error);
    return undefined;
  }
}

otherTabs.onmessage = confirmPlayer;
if (sessionStorage.getItem(CAUGHT_UP)) toast("This browser's player has changed, so this tab has caught up.");
sessionStorage.removeItem(CAUGHT_UP);
