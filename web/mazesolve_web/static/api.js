// Talking to the server, and watching that it is still there.

import { html } from "./dom.js";
import { notice } from "./notices.js";

const STOPPED =
  "The server has stopped. Every move is saved: run “mazesolve serve” again, and open its address.";
const RESTARTED = "The server was restarted. Open the new address that it printed.";
const WATCH_MILLISECONDS = 1000;

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if the server did not answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

let unanswered = 0;

/**
 * @param {string} path what follows /api/
 * @param {AbortSignal} signal
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function request(path, signal, body) {
  const content = body instanceof Blob ? body : body && JSON.stringify(body);
  unanswered += 1;
  try {
    const response = await fetch(`/api/${path}`, {
      method: body ? "POST" : "GET",
      body: content,
      signal,
    }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    signal.throwIfAborted();
    if (!response) throw new Refusal("the server did not answer, so that was not carried out", 0);
    if (response.ok && answer) return answer;
    const message = answer?.error?.message ?? "the server has a fault, which its terminal shows";
    throw new Refusal(message, response.status);
  } finally {
    unanswered -= 1;
  }
}

/**
 * Ask every second how the server is, until the screen is left.
 * @param {string} game @param {AbortSignal} signal
 * @param {Visit["onVersion"]} onVersion gets that of the game's file
 */
export async function watch(game, signal, onVersion) {
  /** @type {number | null} */
  let compiledWhenIdle = null;
  while (!signal.aborted) {
    try {
      const askedAt = performance.now();
      /** @type {Status} */
      const status = await request(`status?game=${encodeURIComponent(game)}`, signal);
      if (!unanswered || compiledWhenIdle === null) compiledWhenIdle = status.compiled;
      showCompiling(
        unanswered > 0 && (status.compiling || status.compiled > compiledWhenIdle),
        status,
      );
      notice("offline", null);
      onVersion(status.version, askedAt);
    } catch (error) {
      if (error instanceof Refusal) notice("offline", error.status === 403 ? RESTARTED : STOPPED);
    }
    await new Promise((resolve) => setTimeout(resolve, WATCH_MILLISECONDS));
  }
}

/** @param {boolean} isCompiling @param {Status} status */
function showCompiling(isCompiling, { compiled }) {
  const words = `Compiling the search, part ${compiled}. This happens only once.`;
  notice("compiling", isCompiling && [html("span", {}, words), html("progress")]);
}

/** @param {string} screen @param {string} [name] of a game */
export function address(screen, name) {
  return `#${screen}${name ? `/${encodeURIComponent(name)}` : ""}`;
}

/** Have the server write a new game, and go to it. @param {object} wish @param {AbortSignal} signal */
export async function startGame(wish, signal) {
  const { name } = await request("games", signal, wish);
  location.hash = address("game", name);
}
