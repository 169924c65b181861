// Which screen the address names. Leaving a screen aborts its signal, and with it all its requests.

import { address, request, startGame, watch } from "./api.js";
import { loadArt } from "./art.js";
import { dealScreen } from "./deal.js";
import { fill, header, html } from "./dom.js";
import { catchUpScreen } from "./catching-up.js";
import { gameScreen } from "./game.js";
import { lobbyScreen, putAwayScreen } from "./lobby.js";
import { clearError, showError, clearSpeech, sentence } from "./notices.js";
import { puzzlesScreen } from "./puzzles.js";
import { reviewScreen } from "./review.js";
import { enterScreen } from "./setting-up.js";
import { ignoreSecondTap, isTyping, watchTaps } from "./taps.js";

/** @type {Record<string, (visit: Visit) => Promise<void>>} */
const SCREENS = {
  games: lobbyScreen,
  "put-away": putAwayScreen,
  puzzles: puzzlesScreen,
  deal: dealScreen,
  enter: enterScreen,
  game: gameScreen,
  "catch-up": catchUpScreen,
  review: reviewScreen,
};

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
let current = new AbortController();
/** @type {Visit | undefined} */
let visiting;

async function showScreen() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const [screen, name = ""] = location.hash.slice(1).split("/");
  clearError();
  clearSpeech();
  ignoreSecondTap();
  for (const old of root.children) old.toggleAttribute("inert", true);
  document.querySelector("dialog")?.close();
  try {
    /** @type {Visit} */
    const visit = {
      root,
      signal,
      name: decodeURIComponent(name),
      onVersion() {},
      onKey() {},
      onPicture: () => showError("to read a photo, choose “Enter a board” first"),
    };
    visiting = visit;
    watch(visit.name, signal, (...news) => visit.onVersion(...news));
    addEventListener("keydown", (event) => isShortcut(event) && visit.onKey(event), { signal });
    await (Object.hasOwn(SCREENS, screen) ? SCREENS[screen] : lobbyScreen)(visit);
    scrollTo(0, 0);
  } catch (error) {
    if (signal.aborted) return;
    const words = sentence(error instanceof Error ? error.message : String(error));
    const fault = html("p", { class: "card", role: "alert" }, words);
    fill(root, header("This cannot be opened", "#games"), html("main", { class: "narrow" }, fault));
  }
  const title = root.querySelector("h1");
  if (title && document.activeElement === document.body) {
    title.tabIndex = -1;
    title.focus({ preventScroll: true });
  }
}

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  const isInDialog = document.querySelector("dialog") !== null;
  return !(event.ctrlKey || event.metaKey || event.altKey || isInDialog || isTyping(event));
}

/**
 * A position that is pasted or dropped anywhere becomes a new game.
 * @param {DataTransfer | null} data
 */
async function openPosition(data) {
  const [file] = data?.files ?? [];
  if (/^image\/|\.hei[cf]$/i.test(`${file?.type}${file?.name}`)) return visiting?.onPicture(file);
  const text = file ? await file.text() : data?.getData("text/plain");
  if (text) await startGame({ do: "paste", text }, current.signal);
}

watchTaps();
addEventListener("hashchange", showScreen);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});
addEventListener("paste", (event) => isTyping(event) || openPosition(event.clipboardData));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openPosition(event.dataTransfer);
});

/** @type {[Status, void]} */
const [{ first_game: first }] = await Promise.all([request("status", current.signal), loadArt()]);
// The cookie has the token now, and it should not stay in sight or in a bookmark.
history.replaceState(null, "", `/${location.hash || (first ? address("game", first) : "#games")}`);
showScreen();
