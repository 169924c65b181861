// What the page has to say beside the screen: errors, a lost server, and speech for screen readers.

import { closeButton, fill, html } from "./dom.js";

/** @param {string} id @param {Child} content if it is empty, the notice is hidden */
export function notice(id, content) {
  const element = /** @type {HTMLElement} */ (document.getElementById(id));
  if (content !== element.textContent) fill(element, content);
  element.hidden = !content;
}

/**
 * Make a sentence of a server's message, which is written to follow "Error:".
 * @param {string} message
 */
export function sentence(message) {
  const text = /^[a-z]+ /.test(message) ? message[0].toUpperCase() + message.slice(1) : message;
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** @param {unknown} error */
export function showError(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const message = sentence(error instanceof Error ? error.message : String(error));
  notice("error", [html("span", {}, message), closeButton(clearError, "Dismiss")]);
}

export function clearError() {
  notice("error", null);
}

/** Empty the screen reader's log, which may name the card of whoever had the screen before. */
export function clearSpeech() {
  document.getElementById("spoken")?.replaceChildren();
}

/** @param {string} words */
export function speak(words) {
  const log = /** @type {HTMLElement} */ (document.getElementById("spoken"));
  log.append(html("p", {}, words));
  if (log.children.length > 20) log.firstElementChild?.remove();
}
