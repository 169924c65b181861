// What lies round the question in a game: the spare, the card, the tools and the last moves.

import { address } from "./api.js";
import { figure, lookOf, openingsInWords, relicFigure, tile } from "./art.js";
import { cardName, goalCard } from "./cards.js";
import { ask, button, html, icon } from "./dom.js";
import { changeRules, nameCard, startFixing } from "./fixing.js";
import { rename } from "./lobby.js";
import { tutorSwitch } from "./tutor.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

const KEYS =
  "Keys: the cursor keys and Enter work on the board. R turns the spare, and Esc takes a push " +
  "back. U undoes, Y redoes, N nudges, B shows the best move, and M the maps.";

/** @param {GameScreen} screen @param {Question} question */
export function spareSlot(screen, { picture, isWide }) {
  if (picture || isWide) return picture;
  const { game, spare } = screen;
  const look = { ...lookOf(game.scene, "spare"), openings: spare };
  const { goals, colour } = game.scene.pawns[game.to_move];
  return button([figure(tile(look)), icon("turn")], () => screen.turnSpare(), {
    class: `spare${goals.includes("spare") ? ` wanted ${colour}` : ""}`,
    name: "spare",
    "data-openings": spare,
    "aria-label": `Turn the spare, ${openingsInWords(spare)}`,
  });
}

/** @param {GameScreen} screen @param {Question} question */
export function cardSlot(screen, { picture, isWide }) {
  if (picture || isWide) return null;
  const { game } = screen;
  const card = goalCard(game, game.seat);
  if (!game.followed || game.asks !== "move") return card;
  const nameIt = { class: "bare", name: "card", "aria-label": "Name or correct a card" };
  return button(card, () => nameCard(screen), nameIt);
}

/** @param {GameScreen} screen */
export function tools(screen) {
  const { game, adviser, arrow, aside } = screen;
  const { kind } = adviser;
  /**
   * @param {string} picture
   * @param {string} label
   * @param {() => unknown} action
   * @param {boolean} isOn
   */
  const tool = (picture, label, action, isOn, isPressed = false) =>
    button([icon(picture), label], action, { disabled: !isOn, class: isPressed && "pressed" });
  const mayAsk = game.asks === "move" && !aside;
  return [
    tool("undo", "Undo", () => screen.undo(), game.may_undo || arrow !== null),
    tool("redo", "Redo", () => screen.redo(), game.undone > 0 && !arrow),
    tool("nudge", "Nudge", () => adviser.nudge(), mayAsk, kind === "nudge" || kind === "push"),
    tool("best", "Best", () => adviser.showBest(), mayAsk, kind === "best"),
    tool("map", "Maps", () => adviser.toggleMap(), mayAsk, kind === "map"),
    game.followed && tool("edit", "Fix", () => startFixing(screen), mayAsk),
    !game.puzzle && tool("more", "More", () => menu(screen), true),
  ];
}

/** @param {GameScreen} screen */
async function menu(screen) {
  const { game, visit } = screen;
  /** @param {string} next */
  const going = (next) => () => (location.hash = address(next, game.name));
  const renameGame = async () => {
    const name = await rename(game, visit.signal);
    if (name) location.replace(address("game", name));
  };
  const isOn = game.asks !== "nothing";
  const action = await ask("More", (/** @type {(action: () => unknown) => void} */ answer) => {
    /** @param {string} label @param {() => unknown} action */
    const item = (label, action) => button(label, () => answer(action));
    return [
      screen.mayMove && item("What about my move?", () => screen.tutor.startComparing()),
      tutorSwitch(),
      isOn && game.followed && item("Catch up after missed turns", going("catch-up")),
      isOn && item("Change the rules", () => changeRules(screen)),
      game.entries > 0 && item("Review the game", going("review")),
      item("Name this game", renameGame),
    ];
  });
  await action?.();
}

/** A puzzle's note, the open cards, and the last moves. @param {Game} game */
export function story({ puzzle, log, warnings, players, seat }) {
  const hand = [...players[seat].cards, ...players[seat].later].map((card) =>
    html("li", {}, relicFigure(card.relic), cardName(card)),
  );
  const task = puzzle && [
    html("p", { class: "reason" }, puzzle.task),
    puzzle.note && html("p", { class: "faint" }, puzzle.note),
  ];
  const moves = [...log].reverse().map((words) => html("li", {}, words));
  return [
    task && html("section", { class: "card task" }, task),
    hand.length > 1 && html("ol", { class: "card hand", "aria-label": "Cards" }, hand),
    warnings.map((warning) => html("p", { class: "card fault" }, warning)),
    html("ol", { class: "log", "aria-label": "The last moves" }, moves),
    html("p", { class: "faint keys" }, KEYS),
  ];
}
