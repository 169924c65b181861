// The list of puzzles, and the way from one to the next.

import { address, lobbyWithoutGames, startGame } from "./api.js";
import { button, fill, header, html, icon } from "./dom.js";

/** @param {Visit} visit */
export async function puzzlesScreen({ root, signal }) {
  const { puzzles } = await lobbyWithoutGames(signal);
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

/** Whether a game was opened from this list. @param {Game} game */
export function isListedPuzzle({ name }) {
  return name.startsWith("puzzle-attempts/");
}

/** @param {Game} game the puzzle that was just solved @param {AbortSignal} signal */
export async function nextPuzzle(game, signal) {
  const { puzzles } = await lobbyWithoutGames(signal);
  const here = puzzles.findIndex(({ title }) => title === game.title);
  const next = puzzles.slice(here + 1).find(({ state }) => state !== "solved");
  if (next) await startGame({ do: "attempt", puzzle: next.name }, signal);
  else location.hash = address("puzzles");
}
