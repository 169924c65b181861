// The questions of a game. The server says which one is next, and these put it into words.

import { address } from "./api.js";
import { figure, relicFigure, relicPicture } from "./art.js";
import { cardName, chooseRelic } from "./cards.js";
import { PRIMARY, button, html } from "./dom.js";
import { goalQuestion } from "./fixing.js";
import { sentence } from "./notices.js";
import { isListedPuzzle, nextPuzzle } from "./puzzles.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** @param {GameScreen} screen @returns {Question} */
export function nextQuestion(screen) {
  const { asks, card_wanted: seat } = screen.game;
  if (asks === "goal") {
    const skip = button("I cannot see it", () => screen.connection.change({ do: "decline" }));
    return goalQuestion(screen, seat ?? 0, screen.game.awaiting === "person" && skip);
  }
  return { move, claim, cover, bot, paused, nothing: ending }[asks](screen);
}

/** @param {Game} game @param {number} seat */
function nameOf(game, seat) {
  return html("strong", {}, game.scene.pawns[seat].name);
}

/** @param {GameScreen} screen @returns {Question} */
function move(screen) {
  const { game, tried, arrow, refusal, adviser, tutor } = screen;
  const takeBack = button("Take back", () => screen.takeBack());
  const taps = {
    onArrow: (/** @type {string} */ arrow) => screen.tapArrow(arrow),
    onSquare: (/** @type {string} */ square) => screen.tapSquare(square),
  };
  const fault = refusal && html("span", { class: "fault" }, refusal);
  if (tried) {
    const play = button("Play it", () => screen.play(tried.move, tried.route), PRIMARY);
    return {
      key: "tried",
      words: fault || tried.caption,
      answers: [play, takeBack],
      ...taps,
    };
  }
  const advised = adviser.words();
  const more = adviser.hasMore && button("Tell me more", () => adviser.nudge());
  const isUsual = !fault && !advised;
  const stop = tutor.isComparing && button("Cancel", () => tutor.stopComparing());
  if (!arrow) {
    const words = [nameOf(game, game.to_move), " to move. Turn the spare, then tap an arrow."];
    return {
      key: "push",
      words: fault || advised || words,
      detail: isUsual && (tutor.note || noteBeforeMove(game)),
      answers: [more, stop],
      ...taps,
    };
  }
  const pushAlone =
    game.followed &&
    !tutor.isComparing &&
    button("Push only", () => screen.enterPushAlone(), { title: "If you missed the walk" });
  const words = fault || advised || "Tap a lit square, or the pawn to stay.";
  return {
    key: "walk",
    isWide: adviser.kind === "push",
    words,
    detail: isUsual && tutor.note,
    answers: [takeBack, more || pushAlone],
    ...taps,
  };
}

/** What whoever is about to move should know first. @param {Game} game */
function noteBeforeMove({ undone, lost, puzzle, standing }) {
  if (undone > 1) return `If you move, the ${undone} steps that you undid cannot be redone.`;
  return lost ?? (puzzle && `${puzzle.task} ${standing}`);
}

/** A rival shows its card only after its move. @param {GameScreen} screen @returns {Question} */
function claim({ game, connection }) {
  const { claims } = game;
  const [first] = claims;
  const isOne = claims.length === 1;
  const confirm = async () => {
    const chosen = isOne ? first : await chooseRelic("Which relic was it?", claims);
    if (chosen)
      await connection.change({ do: "enter", entry: chosen.entry, instead_of_last: true });
  };
  const what = isOne && first.relic ? `the ${cardName(first)}` : "a relic";
  return {
    key: "claim",
    picture: relicFigure(isOne ? first.relic : ""),
    words: ["Did ", nameOf(game, first.seat), ` collect ${what}?`],
    answers: [button("Yes", confirm), button("No", () => connection.change({ do: "decline" }))],
    marks: { choices: claims.map(({ place }) => place ?? "") },
  };
}

/** @param {GameScreen} screen @returns {Question} */
function cover({ game, connection }) {
  return {
    key: "cover",
    words: ["Pass the screen to ", nameOf(game, game.seat), "."],
    answers: button("Show my card", () => connection.change({ do: "show" }), PRIMARY),
  };
}

/** @param {GameScreen} screen @returns {Question} */
function bot({ game, connection }) {
  const pause = button("Pause", () => (connection.wantsPause = true));
  const isAlone = game.players.every((player) => player.bot);
  return {
    key: "bot",
    words: [nameOf(game, game.to_move), " is thinking…"],
    answers: connection.isBusy ? isAlone && pause : button("Go on", () => connection.reload()),
  };
}

/** @param {GameScreen} screen @returns {Question} */
function paused({ game, connection }) {
  return {
    key: "paused",
    words: ["The game is paused, with ", nameOf(game, game.to_move), " to move."],
    answers: button("Go on", () => connection.change({ do: "pause", paused: false }), PRIMARY),
  };
}

/** @param {GameScreen} screen @returns {Question} */
function ending({ game, connection, visit }) {
  const { puzzle, standing, name, has_won: hasWon } = game;
  const restart = () => connection.change({ do: "undo", everything: true });
  const hasNext = hasWon && isListedPuzzle(game);
  const answers = puzzle
    ? [
        hasNext && button("Next puzzle", () => nextPuzzle(game, visit.signal), PRIMARY),
        game.may_undo &&
          button(hasWon ? "Play again" : "Try again", restart, hasWon ? {} : PRIMARY),
      ]
    : [
        html("a", { class: "button primary", href: address("review", name) }, "Review the game"),
        html("a", { class: "button", href: address(game.followed ? "enter" : "deal") }, "New game"),
      ];
  return {
    key: "over",
    picture: figure(relicPicture(hasWon ? "crown" : "ghost", 96), "trophy"),
    words: html("span", { class: puzzle ? "reason" : "result" }, standing),
    answers,
    step: puzzle?.reply,
  };
}

// The page's own questions.

/**
 * @param {GameScreen} screen @param {string} reason @param {string} rule
 * @param {() => unknown} tryAgain @returns {Question}
 */
export function ruleOffer(screen, reason, rule, tryAgain) {
  const allow = async () => (await screen.enter(`rules ${rule}=true`)) && tryAgain();
  return {
    key: "rule",
    isWide: true,
    words: sentence(reason),
    detail: `Do you play by the rule “${screen.game.rules[rule].words}”?`,
    answers: [button("Yes, allow it", allow), button("No", () => screen.ask(null), PRIMARY)],
  };
}

/**
 * The last step was not made on this screen, so it may not be the one that is meant.
 * @param {GameScreen} screen @returns {Question}
 */
export function mayUndo(screen) {
  return {
    key: "undo",
    isWide: true,
    words: "Take this back?",
    detail: screen.game.to_undo,
    answers: [
      button("Take it back", () => screen.connection.change({ do: "undo" })),
      button("Keep it", () => screen.ask(null), PRIMARY),
    ],
  };
}

/** @param {GameScreen} screen @param {HalfMove} halfMove @returns {Question} */
export function movedOn(screen, { player, arrow }) {
  return {
    key: "moved-on",
    isWide: true,
    words: `The game has changed on another screen, so the push of ${player} at ${arrow} was not played.`,
    detail: screen.game.log.at(-1),
    answers: button("Go on from there", () => screen.takeBack(), PRIMARY),
  };
}

/** @param {GameScreen} screen @returns {Question} */
export function replyLost(screen) {
  const last = screen.game.log.at(-1);
  return {
    key: "reply-lost",
    isWide: true,
    words: "The reply to your last step was lost. The board shows the game as it is saved.",
    detail: last,
    answers: button("Go on from there", () => screen.takeBack(), PRIMARY),
  };
}

/**
 * Some moves, one at a time on the board.
 * @param {GameScreen} screen @param {Step[]} line @param {Question | null} afterwards
 * @returns {Question}
 */
export function showingLine(screen, line, afterwards, index = 0) {
  const next = () => screen.ask(showingLine(screen, line, afterwards, index + 1));
  const isLast = index === line.length - 1;
  return {
    key: `line ${index}`,
    isWide: true,
    words: `${index ? "Then" : "Suppose that"} ${line[index].words}`,
    answers: [
      !isLast && button("And then?", next, PRIMARY),
      button("Done", () => screen.ask(afterwards), isLast ? PRIMARY : {}),
    ],
    step: line[index],
  };
}
