// The first screen, with the folder's games, and the list of puzzles.

import { address, request, startGame } from "./api.js";
import { figure, relicPicture, tile } from "./art.js";
import { thumbnail } from "./board.js";
import { ask, button, counted, fill, header, html, icon } from "./dom.js";

/** @param {Visit} visit */
export async function lobbyScreen({ root, signal }) {
  /** @type {Lobby} */
  const { folder, games, more, puzzles } = await request("games", signal);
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
        door("deal", "sword", "Play", "A fresh deal, against the levels or with friends"),
        door("enter", "map", "Enter a board", "From a photo or by tapping, to get advice"),
        door("puzzles", "keys", "Puzzles", `${solved} of ${puzzles.length} solved`),
      ),
      html(
        "div",
        { class: "heading" },
        html("h2", { title: `In the folder ${folder}` }, "Your games"),
        button([icon("paste"), "Paste a position"], () => pastePosition(signal)),
      ),
      html("ul", { class: "games" }, games.map(gameItem)),
      !games.length &&
        html("p", { class: "faint" }, "None yet. Every game is saved here as you play."),
      more &&
        html("p", { class: "faint" }, "These are the latest. To open another, name it to serve."),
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

/** @param {ListedGame} game @param {number} place in the list, where the latest is first */
function gameItem({ name, title, scene, standing, slides, over, error }, place) {
  const facts =
    error ??
    (over ? standing : `${standing} ${slides ? `${counted(slides, "slide")} so far.` : ""}`);
  const text = html(
    "span",
    {},
    html("strong", {}, name),
    html("small", {}, scene?.pawns.map((player) => player.name).join(", "), title && ` · ${title}`),
    html("small", {}, facts),
  );
  const resume = place === 0 && !over && !error && html("span", { class: "tag" }, "Continue");
  const link = { class: "card door", href: address("game", name) };
  return html("li", {}, html("a", link, scene && thumbnail(scene), text, resume));
}

/** @param {AbortSignal} signal */
export function pastePosition(signal) {
  const text = html("textarea", { rows: 12, "aria-label": "Position file", spellcheck: "false" });
  const fault = html("p", { class: "fault", role: "alert" });
  const open = () =>
    startGame({ do: "paste", text: text.value }, signal).catch(({ message }) =>
      fill(fault, message),
    );
  return ask("Paste a position", () => [
    html(
      "p",
      { class: "faint" },
      "Paste the text of a position file, or drop the file on the page.",
    ),
    text,
    fault,
    button("Open it", open, { class: "primary" }),
  ]);
}

/** @param {Visit} visit */
export async function puzzlesScreen({ root, signal }) {
  /** @type {Lobby} */
  const { puzzles } = await request("games", signal);
  const grades = [...new Set(puzzles.map(({ grade }) => grade))];
  const sections = grades.map((grade) => [
    html("h2", { class: "grade" }, grade),
    html(
      "div",
      { class: "puzzles" },
      puzzles.filter((puzzle) => puzzle.grade === grade).map((one) => puzzleItem(one, signal)),
    ),
  ]);
  fill(root, header("Puzzles", "#games"), html("main", { class: "lobby" }, sections));
}

/** @param {ListedPuzzle} puzzle @param {AbortSignal} signal */
function puzzleItem({ number, name, title, task, turns, state }, signal) {
  const isSolved = state === "solved";
  const demand = task.includes("block") ? task.replaceAll("-", " ") : `${task} in ${turns}`;
  const label = [
    html("span", { class: "number" }, isSolved ? icon("check") : String(number)),
    html("span", {}, html("strong", {}, title), html("small", {}, demand, isSolved && " · solved")),
  ];
  const open = () => startGame({ do: "attempt", puzzle: name }, signal);
  return button(label, open, { class: `card door${isSolved ? " solved" : ""}` });
}
