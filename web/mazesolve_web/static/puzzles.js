// The lists of puzzles, and the way from one to the next.

import { address, lobbyWithoutGames, request, startGame } from "./api.js";
import { button, counted, fill, header, html, icon, slowButton } from "./dom.js";
import { Connection } from "./connection.js";

/** @param {Visit} visit */
export async function puzzlesScreen({ root, signal }) {
  const [{ puzzles }, { daily, practice, practised }] = await Promise.all([
    lobbyWithoutGames(signal),
    practiceList(signal),
  ]);
  /** @param {ListedPuzzle} puzzle @param {number} index */
  const item = (puzzle, index) => puzzleItem(puzzle, puzzle.number ?? index + 1, signal);
  const grades = [...new Set(puzzles.map(({ grade }) => grade))];
  const sections = [
    section("Today", dailyItem(daily, signal)),
    section("Your practice", practice.map(item), practiceAdvice(practice.length, practised)),
    grades.map((grade) => section(grade, puzzles.filter((one) => one.grade === grade).map(item))),
  ];
  fill(root, header("Puzzles", "#games"), html("main", { class: "lobby" }, sections));
}

/** @param {AbortSignal} signal @returns {Promise<PracticeList>} */
function practiceList(signal) {
  return request("practice", signal);
}

/** @param {string} title @param {Child} items @param {string} [advice] */
function section(title, items, advice) {
  return [
    html("h2", { class: "grade" }, title),
    advice && html("p", { class: "faint" }, advice),
    html("div", { class: "puzzles" }, items),
  ];
}

/** @param {number} left @param {number} solved */
function practiceAdvice(left, solved) {
  const soFar = solved ? `You have solved ${counted(solved, "puzzle")} here. ` : "";
  return left ? soFar : `${soFar}To get puzzles from your own mistakes, review one of your games.`;
}

/** @param {ListedPuzzle} puzzle @param {number} number @param {AbortSignal} signal */
function puzzleItem(puzzle, number, signal) {
  const label = labelOf(String(number), puzzle.title, demand(puzzle), puzzle.state);
  return button(label, () => openPuzzle(puzzle.name, signal), doorFor(puzzle.state));
}

/** @param {PracticeList["daily"]} daily @param {AbortSignal} signal */
function dailyItem({ grade, state }, signal) {
  const label = labelOf(icon("puzzle"), "Puzzle of the day", grade, state);
  const open = async () => {
    const { name } = await request("daily", signal, {});
    location.hash = address("game", name);
  };
  return slowButton(label, "Making the puzzle…", open, doorFor(state));
}

/**
 * @param {Child} mark @param {string} title @param {string} words @param {string | null} [state]
 */
function labelOf(mark, title, words, state) {
  const isSolved = state === "solved";
  return [
    html("span", { class: "number" }, isSolved ? icon("check") : mark),
    html("span", {}, html("strong", {}, title), html("small", {}, words, isSolved && " · solved")),
  ];
}

/** @param {string | null} [state] */
function doorFor(state) {
  return { class: `card door${state === "solved" ? " solved" : ""}` };
}

/** @param {ListedPuzzle} puzzle */
function demand({ task, turns }) {
  if (task === "improve") return "find a better move";
  const words = task.replaceAll("-", " ");
  return task.includes("block") ? words : `${words} in ${counted(turns, "turn")}`;
}

/** @param {string} name of a puzzle, or of a file of them @param {AbortSignal} signal */
export function openPuzzle(name, signal) {
  return startGame({ do: "attempt", puzzle: name }, signal);
}

/**
 * The button of a review that adds the mistakes to the practice list, and opens the first.
 * @param {Game} game @param {AbortSignal} signal
 */
export function practiceButton(game, signal) {
  const practise = async () => {
    const first = await Connection.post("practice", game, { do: "review" }, signal);
    location.hash = address("game", first.name);
  };
  return slowButton([icon("puzzle"), "Practise your mistakes"], "Making puzzles…", practise, {});
}

/** Whether a game was opened from these lists. @param {Game} game */
export function isListedPuzzle({ name }) {
  return name.startsWith("puzzle-attempts/");
}

/**
 * Open the next unsolved puzzle of the same list.
 * @param {Game} game just solved @param {AbortSignal} signal
 */
export async function nextPuzzle(game, signal) {
  let following;
  if (game.name.startsWith("puzzle-attempts/practice-")) {
    following = (await practiceList(signal)).practice;
  } else {
    const { puzzles } = await lobbyWithoutGames(signal);
    following = puzzles.slice(puzzles.findIndex(({ title }) => title === game.title) + 1);
  }
  const next = following.find(({ state }) => state !== "solved");
  if (next) await openPuzzle(next.name, signal);
  else location.hash = address("puzzles");
}
