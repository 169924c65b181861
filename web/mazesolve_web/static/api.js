// Talking to the server, and watching that it is still there.
//
// Every request has an id, and the server carries out each id once. So a request whose reply is
// lost or late is simply sent again, and nothing is said of it until the server has answered.

import { html } from "./dom.js";
import { notice } from "./notices.js";

const SILENT =
  "The server does not answer. The page keeps trying. If you stopped it, run “mazesolve serve” again and open its address.";
const RESTARTED = "The server was restarted. Open the new address that it printed.";
const WATCH_MILLISECONDS = 1000;
const PATIENCE_MILLISECONDS = 4000;

export class Refusal extends Error {
  /** Whether the same request had been sent before, and got no reply. */
  wasRepeated = false;

  /**
   * @param {string} message @param {number} status
   * @param {string} [rule] the switch that would allow what was refused
   */
  constructor(message, status, rule) {
    super(message);
    this.status = status;
    this.rule = rule;
  }
}

let unanswered = 0;
let isStartingGame = false;

export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Send a request until the server answers or refuses it, or `signal` aborts.
 * @param {string} path what follows /api/
 * @param {AbortSignal} signal
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function request(path, signal, body, id = randomId()) {
  const content = body instanceof Blob ? body : body && JSON.stringify(body);
  const message = { method: body ? "POST" : "GET", body: content };
  const isAtWork = async () => (await askStatus(`request=${id}`, signal))?.working ?? false;
  unanswered += 1;
  try {
    for (let attempt = 0; ; attempt += 1) {
      const headers = { "Idempotency-Key": id };
      const answer = await send(path, { ...message, headers }, signal, isAtWork).catch((error) => {
        if (error instanceof Refusal && attempt > 0) {
          // A restarted server turns the old token away, which says nothing about the first
          // attempt. So the request goes on until the new address has been opened.
          if (error.status === 403) return null;
          error.wasRepeated = true;
        }
        throw error;
      });
      signal.throwIfAborted();
      if (answer) return answer;
      if (attempt) await pause(WATCH_MILLISECONDS);
    }
  } finally {
    unanswered -= 1;
  }
}

/**
 * One attempt, which gives null if no whole reply comes in time.
 * @param {string} path @param {RequestInit} message @param {AbortSignal} signal
 * @param {() => Promise<boolean>} deservesMoreTime asked whenever the time is up
 */
async function send(path, message, signal, deservesMoreTime) {
  if (signal.aborted) return null;
  const attempt = new AbortController();
  signal.addEventListener("abort", () => attempt.abort(), { signal: attempt.signal });
  const timer = setInterval(async () => {
    if (!(await deservesMoreTime().catch(() => false))) attempt.abort();
  }, PATIENCE_MILLISECONDS);
  let response, text;
  try {
    response = await fetch(`/api/${path}`, { ...message, signal: attempt.signal });
    text = await response.text();
  } catch {
    return null;
  } finally {
    clearInterval(timer);
    attempt.abort();
  }
  if (response.ok) return JSON.parse(text);
  const isExplained = response.headers.get("Content-Type") === "application/json";
  const error = isExplained ? JSON.parse(text).error : {};
  const words = error.message ?? "the server has a fault, which its terminal shows";
  throw new Refusal(words, response.status, error.rule);
}

/** @param {string} query @param {AbortSignal} signal @returns {Promise<Status | null>} */
function askStatus(query, signal) {
  return send(`status?${query}`, {}, signal, async () => false);
}

/**
 * Ask every second how the server is, until the screen is left.
 * @param {string} game @param {AbortSignal} signal
 * @param {Visit["onVersion"]} onVersion is given the game's version each time
 */
export async function watch(game, signal, onVersion) {
  /** @type {number | null} */
  let compiledWhenIdle = null;
  while (!signal.aborted) {
    const askedAt = performance.now();
    let trouble = SILENT;
    const status = await askStatus(`game=${encodeURIComponent(game)}`, signal).catch((refusal) => {
      if (refusal.status === 403) trouble = RESTARTED;
    });
    if (signal.aborted) return;
    notice("offline", !status && trouble);
    if (status) {
      if (!unanswered || compiledWhenIdle === null) compiledWhenIdle = status.compiled;
      const hasCompiled = status.compiling || status.compiled > compiledWhenIdle;
      showCompiling(unanswered > 0 && hasCompiled, status);
      onVersion(status.version, askedAt);
    }
    await pause(WATCH_MILLISECONDS);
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

/**
 * What a box holds, and whether photos can be read.
 * @param {AbortSignal} signal @returns {Promise<Lobby>}
 */
export function lobbyWithoutGames(signal) {
  return request("games?count=0", signal);
}

/**
 * Have the server write a new game, and go to it. A second tap meanwhile starts no other.
 * @param {object} wish @param {AbortSignal} signal
 * @returns {Promise<boolean>} whether this call started it
 */
export async function startGame(wish, signal) {
  if (isStartingGame) return false;
  isStartingGame = true;
  try {
    const { name } = await request("games", signal, wish);
    location.hash = address("game", name);
    return true;
  } finally {
    isStartingGame = false;
  }
}
