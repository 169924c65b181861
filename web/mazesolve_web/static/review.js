// The review of a game. It opens at the first deciding moment, with the move beside a better one.

import { address } from "./api.js";
import { Board } from "./board.js";
import { button, fill, header, html, icon, segments, waiting } from "./dom.js";
import { Kept } from "./kept.js";
import { speak } from "./notices.js";
import { practiceButton } from "./puzzles.js";
import { chanceGraph } from "./review-graph.js";
import { Connection } from "./connection.js";

/** @param {Visit} visit */
export async function reviewScreen(visit) {
  const game = await Connection.read(visit);
  const note = html("p", { class: "card" }, waiting("Grading every move…"));
  const main = html("main", { class: "narrow" }, note);
  const bar = header("Review", address("game", game.name));
  fill(visit.root, bar, main);
  /** @type {Review} */
  const review = await Connection.post("search", game, { do: "review" }, visit.signal);
  if (!review.moves.length) return fill(note, "There is no move to grade yet.");
  const screen = new ReviewScreen(game, review);
  main.replaceWith(screen.element);
  if (review.moves.some((move) => move.is_mistake)) {
    bar.append(button("Next mistake", () => screen.goToNextMistake(), { class: "next-mistake" }));
    screen.course.after(practiceButton(game, visit.signal));
  }
  visit.onKey = ({ key }) => {
    if (key === "ArrowLeft") screen.go(screen.index - 1);
    if (key === "ArrowRight") screen.go(screen.index + 1);
    if (key === "n") screen.goToNextMistake();
  };
  screen.draw();
}

class ReviewScreen {
  /** Whether the moves are those of the game, or of its par. */
  line = "game";
  /** How many steps of what follows the move are shown. */
  ahead = 0;
  /** Which of the two boards a narrow screen shows. */
  shown = "played";
  boards = { played: new Board("The move"), better: new Board("The better move") };
  top = html("section", { class: "top" });
  stage = html("div", { class: "stage pair" });
  verdict = html("section", { class: "card advice verdict" });
  course = html("section", { class: "card course" });

  /** @param {Game} game @param {Review} review */
  constructor(game, review) {
    this.game = game;
    this.review = review;
    /** @type {Kept<{version: string, index: number}>} */
    this.place = new Kept(`review ${game.name}`);
    const kept = this.place.value;
    const first = review.moves.findIndex((move) => move.is_deciding);
    this.index = kept?.version === game.version ? kept.index : Math.max(0, first);
    const side = html("div", { class: "side" }, this.verdict, this.course, this.summary());
    this.element = html("main", { class: "table review" }, this.top, this.stage, side);
  }

  get length() {
    return this.line === "par" ? this.review.par_line.length : this.review.moves.length;
  }

  get move() {
    return this.line === "par" ? null : this.review.moves[this.index];
  }

  /** @param {number} index */
  go(index, line = this.line) {
    this.line = line;
    this.index = Math.max(0, Math.min(index, this.length - 1));
    this.ahead = 0;
    this.shown = "played";
    if (line === "game") this.place.value = { version: this.game.version, index: this.index };
    this.draw();
    speak(this.verdict.innerText);
  }

  /** After the last one, it goes round to the first. */
  goToNextMistake() {
    const mistakes = this.review.moves.flatMap((move, index) => (move.is_mistake ? [index] : []));
    const next = mistakes.find((index) => this.move && index > this.index) ?? mistakes.at(0);
    if (next !== undefined) this.go(next, "game");
  }

  draw() {
    const { move, review, game, index } = this;
    const played = move?.played ?? [review.par_line[index]];
    const better = move?.better ?? [];
    fill(this.top, this.moments(), this.lineControls(played, better));
    this.stage.dataset.shown = this.shown;
    fill(
      this.stage,
      this.picture("played", move ? "Played" : "Par", played),
      this.picture("better", "Better", better),
    );
    fill(
      this.verdict,
      move ? this.grade(move) : html("p", {}, "This is the shortest way there was."),
    );
    const colours = game.scene.pawns.map(({ colour }) => colour);
    const graph = move && chanceGraph(review.moves, colours, index, (to) => this.go(to));
    fill(this.course, this.stepper(), graph);
  }

  moments() {
    /** @type {[string, string][]} */
    const choices = this.review.moves.flatMap((move, index) =>
      move.is_deciding ? [[String(index), `Move ${move.number}`]] : [],
    );
    const chosen = this.move ? String(this.index) : "";
    return html(
      "div",
      { class: "controls" },
      segments("Deciding moments", choices, chosen, (index) => this.go(Number(index), "game")),
    );
  }

  /** @param {Step[]} played @param {Step[]} better */
  lineControls(played, better) {
    const steps = Math.max(played.length, better.length);
    const show = (/** @type {string} */ shown) => {
      this.shown = shown;
      this.draw();
    };
    const advance = () => {
      this.ahead = (this.ahead + 1) % steps;
      const lines = { played, better };
      // Only one of the two lines may go on so far.
      const which = this.shown === "played" ? "played" : "better";
      const other = which === "played" ? "better" : "played";
      show(this.ahead < lines[which].length ? which : other);
      speak(this.stage.querySelector(`.${this.shown} figcaption`)?.textContent ?? "");
    };
    /** @type {[string, string][]} */
    const choices = [
      ["played", "Played"],
      ["better", "Better"],
    ];
    const label = this.ahead && this.ahead === steps - 1 ? "Back to the move" : "What follows";
    return html(
      "div",
      { class: "controls lines" },
      better.length > 0 && segments("Board", choices, this.shown, show),
      steps > 1 && button(label, advance, { name: "ahead" }),
    );
  }

  /**
   * An empty line keeps its place, so that the other board keeps its size.
   * @param {"played" | "better"} which @param {string} title @param {Step[]} line
   */
  picture(which, title, line) {
    const number = Math.min(this.ahead, line.length - 1);
    const step = line.at(number);
    if (!step) return html("figure", { class: which });
    this.boards[which].showStep(step);
    const lead = number ? `${title}, step ${number + 1} of ${line.length}` : title;
    const caption = html("figcaption", {}, html("strong", {}, `${lead}: `), step.caption);
    return html("figure", { class: which }, this.boards[which].element, caption);
  }

  /** @param {GradedMove} move */
  grade(move) {
    const title = html("h2", {}, `Move ${move.number}, ${this.playerOf(move)}`);
    return [
      html("div", { class: "heading" }, title, badge(move)),
      html("p", { class: move.better.length > 0 && "reason" }, move.reason),
      this.ahead > 0 && move.line_lead && html("p", {}, move.line_lead),
      move.chance_in_words && html("p", { class: "faint" }, move.chance_in_words),
    ];
  }

  /** @param {GradedMove} move */
  playerOf(move) {
    return this.game.scene.pawns[move.played[0].seat].name;
  }

  stepper() {
    const { index, length, review } = this;
    const slider = html("input", {
      type: "range",
      name: "move",
      "aria-label": "Move",
      max: length - 1,
    });
    slider.value = String(index);
    slider.addEventListener("change", () => this.go(Number(slider.value)));
    /** @type {[string, string][]} */
    const lines = [
      ["game", "Your moves"],
      ["par", `Par in ${review.par_line.length}`],
    ];
    return [
      review.par_line.length > 0 && segments("Line", lines, this.line, (line) => this.go(0, line)),
      html(
        "div",
        { class: "stepper" },
        button(icon("back"), () => this.go(index - 1), {
          name: "back",
          "aria-label": "Previous move",
        }),
        slider,
        html("span", { class: "faint" }, `${index + 1} of ${length}`),
        button(icon("next"), () => this.go(index + 1), { name: "next", "aria-label": "Next move" }),
      ),
    ];
  }

  /** The players in words, and folded away, every move that had a better one. */
  summary() {
    const { moves, outcome, summary } = this.review;
    const worse = moves.filter((move) => move.better.length > 0);
    /** @param {GradedMove} move */
    const jump = (move) => {
      const number = html("span", { class: "number" }, String(move.number));
      const go = () => {
        this.go(moves.indexOf(move), "game");
        scrollTo(0, 0);
      };
      const label = [number, html("span", {}, this.playerOf(move)), badge(move)];
      return button(label, go, { class: "option" });
    };
    return html(
      "section",
      { class: "card advice" },
      html("h2", {}, "The game"),
      [outcome, ...summary].map((words) => words && html("p", {}, words)),
      worse.length > 0 &&
        html(
          "details",
          {},
          html("summary", {}, "Every move that had a better one"),
          html("div", { class: "options" }, worse.map(jump)),
        ),
    );
  }
}

/** @param {GradedMove} move */
function badge({ kind, grade }) {
  return html("strong", { class: `tag severity ${kind}` }, grade);
}
