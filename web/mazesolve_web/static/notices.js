// What the page has to say beside the screen: errors, a lost server, and speech for screen readers.

import { closeButton, fill, html } from "./dom.js";

/** @param {string} id @param {Child} content nothing hides the notice */
export function notice(id, content) {
  const element = /** @type {HTMLElement} */ (document.getElementById(id));
  if (content !== element.textContent) fill(element, content);
  element.hidden = !content;
}

/** The server's messages are made to follow "Error:". @param {string} message */
export function sentence(message) {
  const text = /^[a-z]+ /.test(message) ? message[0].toUpperCase() + message.slice(1) : message;
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const message = sentence(error instanceof Error ? error.message : String(error));
  notice("error", [html("span", {}, message), closeButton(calm, "Dismiss")]);
}

export function calm() {
  notice("error", null);
}

/** Empty the screen reader's log, which may name the card of whoever had the screen before. */
export function hush() {
  document.getElementById("spoken")?.replaceChildren();
}

/** @param {string} words */
export function speak(words) {
  const log = /** @type {HTMLElement} */ (document.getElementById("spoken"));
  log.append(html("p", {}, words));
  if (log.children.length > 20) log.firstElementChild?.remove();
}
