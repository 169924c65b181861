// The first screen, with the folder's games, and those that were put away.

import { address, request, startGame } from "./api.js";
import { figure, pawn, relicPicture, tile } from "./art.js";
import { thumbnail } from "./board.js";
import { PRIMARY, ask, button, counted, fill, header, html, icon, textBox } from "./dom.js";
import { sentence } from "./notices.js";
import { botName } from "./people.js";
import { openPuzzle } from "./puzzles.js";

const GAMES_AT_A_TIME = 30;
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {Visit} visit */
export async function lobbyScreen({ root, signal }) {
  const list = new GameList(false, signal);
  const { folder, puzzles } = await list.load();
  const solved = puzzles.filter(({ state }) => state === "solved").length;
  document.title = "mazesolve";
  const frieze = [
    tile({ openings: "ES", relic: "owl" }),
    tile({ openings: "EW" }),
    tile({ openings: "NEW", relic: "dragon" }),
    tile({ openings: "ESW", relic: "crown", fixed: true }),
    tile({ openings: "NW", relic: "ghost" }),
  ];
  fill(
    root,
    html(
      "main",
      { class: "lobby" },
      html(
        "div",
        { class: "frieze" },
        frieze.map((piece) => figure(piece)),
      ),
      html("h1", {}, "mazesolve"),
      html("p", { class: "motto" }, "Push the maze, find the way, and learn why."),
      html(
        "nav",
        { class: "doors" },
        door("deal", "sword", "Play", "A fresh deal, against bots or with friends"),
        door("enter", "map", "Enter a board", "From a photo or by tapping, to get advice"),
        door("puzzles", "keys", "Puzzles", `${solved} of ${puzzles.length} solved`),
      ),
      html(
        "div",
        { class: "heading" },
        html("h2", { title: `In the folder ${folder}` }, "Your games"),
        button([icon("paste"), "Paste a position"], () => pastePosition(signal)),
      ),
      list.element,
    ),
  );
}

/** @param {string} screen @param {string} relic @param {string} title @param {string} words */
function door(screen, relic, title, words) {
  const text = html("span", {}, html("strong", {}, title), html("small", {}, words));
  return html(
    "a",
    { class: "card door", href: address(screen) },
    figure(relicPicture(relic)),
    text,
  );
}

/** @param {Visit} visit */
export async function putAwayScreen({ root, signal }) {
  const list = new GameList(true, signal);
  await list.load();
  fill(root, header("Games put away", "#games"), html("main", { class: "lobby" }, list.element));
}

class GameList {
  element = html("div", { class: "list" });
  #count = GAMES_AT_A_TIME;
  #isPutAway;
  #signal;

  /** @param {boolean} isPutAway @param {AbortSignal} signal */
  constructor(isPutAway, signal) {
    this.#isPutAway = isPutAway;
    this.#signal = signal;
  }

  async load() {
    const query = `count=${this.#count}${this.#isPutAway ? "&put_away=1" : ""}`;
    /** @type {Lobby} */
    const lobby = await request(`games?${query}`, this.#signal);
    const { games, more, put_away: putAway } = lobby;
    const showMore = () => {
      this.#count += GAMES_AT_A_TIME;
      return this.load();
    };
    const none = this.#isPutAway ? "None." : "None yet. Every game is saved here as you play.";
    const shelf = { class: "button", href: address("put-away") };
    fill(
      this.element,
      html(
        "ul",
        { class: "games" },
        games.map((game) => this.#item(game)),
      ),
      !games.length && html("p", { class: "faint" }, none),
      more && button("Show more games", showMore),
      !this.#isPutAway && putAway > 0 && html("a", shelf, `${counted(putAway, "game")} put away`),
    );
    return lobby;
  }

  /** @param {ListedGame} game */
  #item(game) {
    const { name, label, scene, error, puzzles, changed } = game;
    const text = html(
      "span",
      {},
      html("strong", {}, label),
      summary(game),
      html("small", {}, WHEN.format(1000 * changed)),
    );
    const door = { class: "door", href: address("game", name) };
    return html(
      "li",
      { class: "card" },
      error && html("span", { class: "door" }, text),
      !!puzzles && button(text, () => openPuzzle(name, this.#signal), { class: "quiet door" }),
      scene && html("a", door, thumbnail(scene), text),
      button(icon("more"), () => this.#menu(game), {
        class: "quiet",
        name,
        "aria-label": `More about ${label}`,
      }),
    );
  }

  /** @param {ListedGame} game */
  async #menu(game) {
    const signal = this.#signal;
    const move = () => moveFile(game, { put_away: !this.#isPutAway }, signal);
    const action = await ask(
      game.label,
      (/** @type {(action: () => unknown) => void} */ answer) => [
        button("Name this game", () => answer(() => rename(game, signal))),
        button(this.#isPutAway ? "Bring it back" : "Put it away", () => answer(move)),
      ],
    );
    if (await action?.()) await this.load();
  }
}

/** Who plays, with the cards that each has left, and how it stands. @param {ListedGame} game */
function summary({ scene, players, standing, slides, over, title, error, puzzles }) {
  if (error) return html("small", { class: "fault" }, sentence(error));
  if (puzzles) return html("small", {}, counted(puzzles, "puzzle"));
  const seats = scene.pawns.map((player, seat) => {
    const { bot, left } = players[seat];
    const words = `${player.name}${bot ? ` (${botName(bot)})` : ""}: ${left}`;
    return html("span", { title: `${counted(left, "card")} left` }, figure(pawn(player)), words);
  });
  const progress = !over && slides > 0 && ` ${counted(slides, "slide")} so far.`;
  return [
    html("small", { class: "seats" }, seats),
    html("small", {}, standing, progress, title && ` ${sentence(title)}`),
  ];
}

/**
 * @param {{name: string}} game
 * @param {object} how
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
async function moveFile({ name }, how, signal) {
  return (await request(`files/${encodeURIComponent(name)}`, signal, how)).name;
}

/**
 * @param {{name: string, label: string}} game @param {AbortSignal} signal
 * @returns {Promise<string | null>} the new name of its file
 */
export function rename(game, signal) {
  let { label } = game;
  const box = textBox("Name", label, (text) => (label = text), { maxlength: 80, autofocus: true });
  return form("Name this game", box, "Keep this name", () => moveFile(game, { label }, signal));
}

/** @param {AbortSignal} signal */
function pastePosition(signal) {
  const text = html("textarea", { rows: 12, "aria-label": "Position file", spellcheck: "false" });
  const advice = "Paste the text of a position file, or drop the file on the page.";
  const content = [html("p", { class: "faint" }, advice), text];
  return form("Paste a position", content, "Open it", () =>
    startGame({ do: "paste", text: text.value }, signal),
  );
}

/**
 * A dialog that stays open, with all that was typed, if the server refuses it.
 * @template Result
 * @param {string} title @param {Child} content @param {string} label @param {() => Promise<Result>} send
 * @returns {Promise<Result | null>}
 */
function form(title, content, label, send) {
  return ask(title, (answer) => {
    const fault = html("p", { class: "fault", role: "alert" });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      send().then(answer, ({ message }) => fill(fault, sentence(message)));
    };
    const oninput = () => fill(fault);
    const submit = html("button", PRIMARY, label);
    return html("form", { class: "form", onsubmit, oninput }, content, fault, submit);
  });
}
