// Questions about the players of a real table, which setting up and catching up both ask.

import { plainPawn } from "./art.js";
import { placeName } from "./cards.js";
import { button, field, html } from "./dom.js";
import { cardCount } from "./people.js";

/** @typedef {import("./editor.js").Editor} Editor */

/**
 * A button for each pawn.
 * @param {string[]} colours @param {(colour: string) => unknown} choose
 * @param {(colour: string) => Attributes} attributes
 */
export function pawnButtons(colours, choose, attributes = () => ({})) {
  return colours.map((colour) =>
    button(plainPawn(colour), () => choose(colour), {
      class: "colour",
      name: colour,
      "aria-label": colour,
      ...attributes(colour),
    }),
  );
}

/**
 * @param {Editor} editor
 * @param {Pick<Pawn, "colour" | "name" | "at">} pawn where it is taken to be
 * @returns {Topic}
 */
export function whereStands(editor, { colour, name, at }) {
  const key = `pawn ${colour}`;
  /** @param {string} square */
  const place = (square) => editor.answer(key, ({ seats }) => (seats[colour].at = square));
  return {
    key,
    summary: `${name} stands on ${at}`,
    question: () => ({
      picture: plainPawn(colour),
      words: ["Tap the square where ", html("strong", {}, name), " stands."],
      answers: button(`${at} is right`, () => place(at)),
      onSquare: place,
      marks: { selected: at },
    }),
  };
}

/**
 * @param {Editor} editor @param {{colour: string, name: string, left: number}[]} holders
 * @param {() => Pick<Asked, "detail" | "answers">} more
 * @returns {Topic}
 */
export function cardsLeft(editor, holders, more = () => ({})) {
  const counts = () =>
    holders.map(({ colour, name, left }) =>
      field(
        name,
        cardCount(name, left, (count) =>
          editor.change(({ seats }) => (seats[colour].left = count)),
        ),
      ),
    );
  return {
    key: "cards",
    summary: `Cards: ${holders.map(({ name, left }) => `${name} ${left}`).join(", ")}`,
    question: () => {
      const { detail, answers } = more();
      return {
        words: "How many cards does each player have left?",
        detail,
        answers: [html("div", { class: "each" }, counts()), editor.done("cards"), answers],
      };
    },
  };
}

/**
 * @param {Editor} editor @param {string} card its key in `places`
 * @param {string} words @param {string} what the relic, for the summary
 * @returns {Topic}
 */
export function whereLies(editor, card, words, what) {
  const key = `place ${card}`;
  /** @param {string | null} place */
  const put = (place) =>
    editor.answer(key, ({ places }) => (place ? (places[card] = place) : delete places[card]));
  const place = editor.entered.places[card];
  return {
    key,
    summary: place ? `${what} is on ${placeName(place)}` : `${what} was not found`,
    question: () => ({
      words,
      answers: [
        button("On the spare", () => put("spare")),
        button("I cannot see it", () => put(null)),
      ],
      onSquare: put,
    }),
  };
}

/** @param {Editor} editor @returns {Topic} */
export function lastPush(editor) {
  /** @param {string | null} arrow */
  const put = (arrow) => editor.answer("last", (entered) => (entered.lastSlide = arrow));
  const { lastSlide } = editor.entered;
  return {
    key: "last",
    summary: lastSlide ? `The last push was at ${lastSlide}` : "The last push is not known",
    question: () => ({
      words: "Tap the arrow where the last tile was pushed in.",
      detail: "The next push may not undo it.",
      answers: button("Not sure", () => put(null)),
      onArrow: put,
    }),
  };
}
