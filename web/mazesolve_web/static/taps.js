// One gesture does one thing. A held key does not repeat, and the second half of a double tap
// does not answer the question that the first half brought up.

const DOUBLE_TAP_MILLISECONDS = 450;
const SAME_SPOT_PIXELS = 20;

/** @type {{x: number, y: number, time: number, hasChangedScreen: boolean} | null} */
let lastTap = null;

/** To be called when something new takes the place of what may just have been tapped. */
export function ignoreSecondTap() {
  if (lastTap) lastTap.hasChangedScreen = true;
}

/** @param {Event} event */
export function isTyping({ target }) {
  return target instanceof Element && target.closest("input, textarea, select") !== null;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * This covers keys too, since a key that presses a button clicks it at (0, 0).
 * @param {MouseEvent} event
 */
function onClick(event) {
  const { clientX: x, clientY: y, timeStamp: time } = event;
  const isSecond =
    lastTap?.hasChangedScreen &&
    time - lastTap.time < DOUBLE_TAP_MILLISECONDS &&
    Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT_PIXELS;
  if (isSecond) swallow(event);
  else lastTap = { x, y, time, hasChangedScreen: false };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  document.body.classList.add("keyboard");
  if (event.key !== "Enter" && event.key !== " ") lastTap = null;
  const movesAround = /^(Arrow|Page|Tab)/.test(event.key);
  if (event.repeat && !movesAround && !isTyping(event)) swallow(event);
}

export function watchTaps() {
  const first = { capture: true };
  addEventListener("click", onClick, first);
  addEventListener("keydown", onKey, first);
  addEventListener("pointerdown", () => document.body.classList.remove("keyboard"), first);
}
