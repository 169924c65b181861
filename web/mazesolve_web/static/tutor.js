// A move of the player's own, held against the best one: "Are you sure?" and "What about my move?"

import { showingLine } from "./asking.js";
import { PRIMARY, button, checkbox, waiting } from "./dom.js";
import { Kept } from "./kept.js";
import { speak } from "./notices.js";

/** @type {Kept<boolean>} */
const tutorIsOn = new Kept("tutor", localStorage);

export function tutorSwitch() {
  const set = (/** @type {boolean} */ isOn) => (tutorIsOn.value = isOn);
  return checkbox("Ask “Are you sure?” before a mistake", Boolean(tutorIsOn.value), set);
}

export class Tutor {
  /** Whether the next move is only to be rated. */
  isComparing = false;
  /** The last clue that was given, which stays in sight while the player tries again. */
  #clue = "";
  #screen;

  /** @param {import("./game.js").GameScreen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** What the tutor has to add while a move is being made. */
  get note() {
    return this.isComparing ? "This move will be rated, not played." : this.#clue;
  }

  startComparing() {
    this.isComparing = true;
    this.#screen.adviser.close();
    this.#screen.takeBack();
  }

  stopComparing() {
    this.isComparing = false;
    this.#screen.takeBack();
  }

  /**
   * Play a move, unless there is something to say about it first.
   * @param {string} move @param {string[]} route
   */
  async consider(move, route) {
    const screen = this.#screen;
    const { game, connection, adviser } = screen;
    const play = () => screen.play(move, route);
    const isTutored = tutorIsOn.value && game.may_be_tutored && move !== adviser.shownMove;
    if (!isTutored && !this.isComparing) return play();
    screen.ask({
      key: "checking",
      words: waiting("Looking at your move…"),
      answers: [button("Just play it", play), button("Take back", () => screen.takeBack())],
    });
    /** @type {Comparison} */
    const comparison = await connection.ask({ do: "compare", move }).catch((error) => {
      if (!(error instanceof DOMException)) screen.ask(null);
      throw error;
    });
    if (!this.isComparing && !comparison.is_mistake) return play();
    const opening = this.isComparing ? comparison.verdict : comparison.question;
    const later = this.isComparing ? [] : comparison.steps;
    this.isComparing = false;
    this.#tell(comparison, [opening, ...later], play);
  }

  /**
   * @param {Comparison} comparison @param {string[]} steps the first is said now
   * @param {() => unknown} play makes the player's own move
   */
  #tell(comparison, [words, ...later], play) {
    const screen = this.#screen;
    const { played, better, line } = comparison;
    const showBetter = () => {
      screen.adviser.shownMove = better?.move;
      if (better) screen.push(better.arrow, better);
    };
    const tellMore = () => {
      this.#clue = `Clue: ${later[0]}`;
      this.#tell(comparison, later, play);
    };
    const isTold = later.length === 0;
    const namesBetter = words === comparison.steps.at(-1);
    /** @type {Question} */
    const question = {
      key: `tutor ${later.length}`,
      isWide: true,
      words,
      answers: [
        button("Take back", () => screen.takeBack(), PRIMARY),
        button("Play my move", play),
        !isTold && button("Tell me more", tellMore),
        isTold && line.length > 1 && button("Show why", () => showLine()),
        isTold && better && button("Better move", showBetter),
      ],
      step: namesBetter ? better : played,
    };
    const showLine = () => screen.ask(showingLine(screen, line, question));
    screen.ask(question);
    speak(words);
  }
}
