// What lies beside the board in a game: the spare, the card, what to do now, and the tools.

import { shortMove } from "./advice.js";
import { address } from "./api.js";
import { figure, lookOf, openingsInWords, relicPicture, tile } from "./art.js";
import { cardName, goalCard } from "./cards.js";
import { button, html, icon } from "./dom.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

const PRIMARY = { class: "primary" };
const KEYS =
  "Keys: the cursor keys and Enter work on the board. R turns the spare, Esc takes a push back, " +
  "U undoes, N nudges, B shows the best move, and M the maps.";

/** @param {Child} words @param {Child[]} actions */
function prompt(words, ...actions) {
  return html(
    "div",
    { class: "prompt" },
    html("p", {}, words),
    html("div", { class: "row" }, actions),
  );
}

/** @param {GameScreen} screen */
export function dock(screen) {
  const { game, naming } = screen;
  if (game.awaiting === "nothing") return ending(screen);
  const look = { ...lookOf(game.scene, "spare"), openings: screen.spare };
  const isGoal = game.scene.pawns[game.to_move].goals.includes("spare");
  const spare = button([figure(tile(look)), icon("turn")], () => screen.turnSpare(), {
    class: `spare${isGoal ? ` wanted ${game.scene.pawns[game.to_move].colour}` : ""}`,
    name: "spare",
    "data-openings": screen.spare,
    "aria-label": `Turn the spare, ${openingsInWords(screen.spare)}`,
  });
  const card = goalCard(game, naming?.seat ?? game.seat);
  const nameIt = { class: "bare", name: "card", "aria-label": "Name or correct a card" };
  return [
    spare,
    naming ? namingPrompt(screen, naming) : movePrompt(screen),
    game.followed ? button(card, () => screen.askWhoseCard(), nameIt) : card,
    !screen.arrow && claims(screen),
  ];
}

/** @param {Game} game @param {number} seat */
function nameOf(game, seat) {
  return html("strong", {}, game.scene.pawns[seat].name);
}

/** @param {GameScreen} screen */
function movePrompt(screen) {
  const { game, table, tried, arrow } = screen;
  const mover = nameOf(game, game.to_move);
  const takeBack = button("Take back", () => screen.takeBack());
  if (game.awaiting === "bot") {
    return prompt([mover, " is thinking…"], !table.isBusy && button("Go on", () => table.reload()));
  }
  if (game.covered !== null) {
    const show = button("Show my card", () => table.showCard(), PRIMARY);
    return prompt(["Pass the screen to ", nameOf(game, game.covered), "."], show);
  }
  if (game.awaiting === "card") return prompt([mover, " needs a card. Tap the card to name it."]);
  if (tried) {
    const play = button("Play it", () => screen.play(tried.move, tried.route), PRIMARY);
    return prompt(`${shortMove(tried)}.`, play, takeBack);
  }
  if (!arrow) return prompt([mover, " to move. Turn the spare, then tap an arrow."]);
  const pushOnly = button("Skip", () => screen.enter(`push ${arrow} ${screen.spare}`), {
    title: "Record the push alone, if you missed the walk",
  });
  return prompt("Tap a lit square, or the pawn to stay.", takeBack, game.followed && pushOnly);
}

/** @param {GameScreen} screen @param {Naming} naming */
function namingPrompt(screen, { seat, relic }) {
  const what = relic ? `the ${relic}` : ["the goal of ", nameOf(screen.game, seat)];
  return prompt(
    ["Tap the tile with ", what, "."],
    button("By name", () => screen.pickCard()),
    button("Spare", () => screen.nameCard("spare"), { "aria-label": "It is on the spare" }),
  );
}

/** A rival shows its card only after its move. @param {GameScreen} screen */
function claims(screen) {
  const { claims, scene } = screen.game;
  if (!claims.length) return null;
  const [first] = claims;
  const what = claims.length > 1 ? "a relic" : `the ${cardName(first)}`;
  const question = `Did ${scene.pawns[first.seat].name} collect ${what}? Tap if so.`;
  const label = [figure(relicPicture(claims.length > 1 ? "" : first.relic, 96)), question];
  return button(label, () => screen.claim(), { class: "claim" });
}

/** @param {GameScreen} screen */
function ending(screen) {
  const { puzzle, standing, name, winner, players } = screen.game;
  const sides = players.map(({ team }, seat) => team ?? seat);
  const ours = sides.filter((_, seat) => !players[seat].bot);
  const isWon = winner !== null && (!ours.length || ours.includes(sides[winner]));
  const isHappy = puzzle ? puzzle.state === "solved" : isWon;
  const onward = puzzle
    ? [
        isHappy && screen.isShipped && button("Next puzzle", () => screen.nextPuzzle(), PRIMARY),
        button(
          isHappy ? "Play again" : "Try again",
          () => screen.restart(),
          isHappy ? {} : PRIMARY,
        ),
      ]
    : [
        html("a", { class: "button primary", href: address("review", name) }, "Review the game"),
        html("a", { class: "button", href: address("deal") }, "New game"),
      ];
  return [
    figure(relicPicture(isHappy ? "crown" : "ghost", 96), "trophy"),
    prompt(html("span", { class: "result" }, standing), onward),
  ];
}

/** @param {GameScreen} screen */
export function tools(screen) {
  const { game, adviser } = screen;
  const { kind } = adviser;
  /** @param {string} picture @param {string} label @param {() => unknown} action @param {boolean} isOn */
  const tool = (picture, label, action, isOn, isPressed = false) =>
    button([icon(picture), label], action, { disabled: !isOn, class: isPressed && "pressed" });
  /** @param {string} next */
  const going = (next) => () => (location.hash = address(next, game.name));
  const mayAsk = game.pushes !== null;
  return [
    tool("undo", "Undo", () => screen.undo(), game.may_undo || screen.arrow !== null),
    tool("nudge", "Nudge", () => adviser.nudge(), mayAsk, kind === "nudge" || kind === "push"),
    tool("best", "Best", () => adviser.showBest(), mayAsk, kind === "best"),
    tool("map", "Maps", () => adviser.toggleMap(), mayAsk, kind === "map"),
    game.followed && tool("edit", "Catch up", going("catch-up"), game.awaiting !== "nothing"),
    !game.puzzle && tool("review", "Review", going("review"), game.entries > 0),
  ];
}

/** A puzzle's task, the open cards, and the last moves. @param {Game} game */
export function story({ puzzle, standing, log, warnings, awaiting, players, seat }) {
  const hand = [...players[seat].cards, ...players[seat].later].map((card) =>
    html("li", {}, figure(relicPicture(card.relic, 96)), cardName(card)),
  );
  const task = puzzle && [
    html("p", { class: "reason" }, puzzle.task, awaiting !== "nothing" && ` ${standing}`),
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
