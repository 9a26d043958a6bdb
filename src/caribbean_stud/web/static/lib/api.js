// Calls to the server.
import { toast } from "./dom.js";
import { sentence } from "./format.js";

/** At /?practice the page plays the visitor's rehearsal instead of their real bankroll. */
export const rehearsing = new URLSearchParams(location.search).has("practice");

export class Refusal extends Error {
  constructor({ error, message }) {
    super(sentence(message));
    this.kind = error;
  }
}

export function address(path, query = {}) {
  const parameters = new URLSearchParams(rehearsing ? { ...query, practice: true } : query).toString();
  return `/api${path}${parameters && "?"}${parameters}`;
}

async function call(method, url, body) {
  let response;
  let result;
  try {
    const json = body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    response = await fetch(url, { method, signal: AbortSignal.timeout(60_000), ...json });
    result = response.status === 204 ? null : await response.json();
  } catch {
    throw new Refusal({ error: "offline", message: "the server didn't answer. It is safe to try again" });
  }
  if (!response.ok) throw new Refusal(result);
  return result;
}

export const get = (path, query) => call("GET", address(path, query));
export const post = (path, body) => call("POST", address(path), body);
export const patch = (path, body) => call("PATCH", address(path), body);

/** Runs a job, and shows the server's refusal if there is one. */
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
