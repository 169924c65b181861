// A game move by move: the graph of the chance to win, and each move beside a better one.

import { address } from "./api.js";
import { Board } from "./board.js";
import { button, fill, header, html, icon, percent, segments, svg } from "./dom.js";
import { speak } from "./notices.js";
import { Table } from "./table.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [380, 110, 32, 10];
/** @type {Record<string, string>} */
const GRADES = { best: "Best", "as-good": "As good", worse: "Worse", unknown: "Not graded" };

/** @param {Visit} visit */
export async function reviewScreen(visit) {
  const game = await Table.read(visit);
  const main = html("main", { class: "narrow" });
  fill(main, html("p", { class: "card waiting" }, "Grading every move…", html("progress")));
  fill(visit.root, header("Review", address("game", game.name)), main);
  /** @type {Review} */
  const review = await Table.post("search", game, { do: "review" }, visit.signal);
  if (!review.moves.length) throw new Error("there is no move to grade yet");
  const screen = new ReviewScreen(game, review);
  main.replaceWith(screen.element);
  visit.onKey = ({ key }) => screen.go(screen.index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
  screen.draw();
}

class ReviewScreen {
  index = 0;
  line = "game";
  boards = [new Board("The move"), new Board("The better move")];
  stage = html("div", { class: "stage pair", onclick: () => this.stage.classList.toggle("large") });
  top = html("section", { class: "card top" });
  side = html("div", { class: "side" });
  element = html("main", { class: "table review" }, this.top, this.stage, this.side);

  /** @param {Game} game @param {Review} review */
  constructor(game, review) {
    this.game = game;
    this.review = review;
  }

  get length() {
    return this.line === "par" ? this.review.par_line.length : this.review.moves.length;
  }

  /** @param {number} index */
  go(index, line = this.line) {
    if (index === this.index && line === this.line) return;
    this.line = line;
    this.index = Math.max(0, Math.min(index, this.length - 1));
    this.draw();
    speak(this.side.firstElementChild?.textContent ?? "");
  }

  draw() {
    const { review, index } = this;
    const move = this.line === "par" ? null : review.moves[index];
    const step = move?.played ?? review.par_line[index];
    fill(
      this.stage,
      this.picture(0, move ? "Played" : "Par", step),
      move?.better && this.picture(1, "Better", move.better),
    );
    fill(this.top, move && this.graph(), this.stepper());
    const deciding = review.moves.filter((graded) => graded.deciding);
    fill(
      this.side,
      html(
        "section",
        { class: "card advice" },
        move ? this.verdict(move) : html("p", {}, step.words),
      ),
      html(
        "section",
        { class: "card advice" },
        html("h2", {}, "The game"),
        html(
          "div",
          { class: "options" },
          deciding.map((graded) => this.jump(graded)),
        ),
        review.summary.map((sentence) => html("p", {}, sentence)),
      ),
    );
  }

  /** @param {number} which @param {string} title @param {Step} step */
  picture(which, title, step) {
    this.boards[which].showStep(step);
    const caption = html("figcaption", {}, html("strong", {}, `${title}: `), step.caption);
    return html("figure", {}, this.boards[which].element, caption);
  }

  stepper() {
    const { index, length } = this;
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
      ["par", `Par in ${this.review.par_line.length}`],
    ];
    return [
      this.review.par_line.length > 0 &&
        segments("Line", lines, this.line, (line) => this.go(0, line)),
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

  /** @param {GradedMove} move */
  verdict({ number, played, grade, verdict, reason, chance }) {
    const { name } = this.game.scene.pawns[played.seat];
    const badge = html("span", { class: `tag ${grade}` }, GRADES[grade]);
    return [
      html("div", { class: "heading" }, html("h2", {}, `${number}. ${name}`), badge),
      (reason || grade === "worse" || grade === "unknown") &&
        html("p", { class: "reason" }, reason ?? verdict),
      html(
        "p",
        { class: "faint" },
        played.words,
        chance !== null && ` Chance to win after it: ${percent(chance)}.`,
      ),
    ];
  }

  /** @param {GradedMove} move */
  jump(move) {
    const { chance, lost } = move;
    const index = this.review.moves.indexOf(move);
    const { name } = this.game.scene.pawns[move.played.seat];
    return button(
      [
        html("span", { class: "number" }, String(move.number)),
        html("span", {}, `A deciding move by ${name}`),
        chance !== null &&
          lost &&
          html("strong", {}, `${percent(chance + lost)} → ${percent(chance)}`),
      ],
      () => this.go(index, "game"),
      { class: "option", "aria-pressed": String(index === this.index && this.line === "game") },
    );
  }

  /** A line for each player: the chance to win after each of their moves, by what they knew. */
  graph() {
    const { moves } = this.review;
    if (moves.every(({ chance }) => chance === null)) return null;
    const gap = (WIDTH - LEFT - MARGIN) / Math.max(1, moves.length - 1);
    /** @param {number} chance */
    const y = (chance) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - chance / 100);
    const points = moves.flatMap((move, n) =>
      move.chance === null ? [] : [{ move, cx: LEFT + n * gap, cy: y(move.chance) }],
    );
    const grid = [0, 50, 100].map((chance) => [
      svg("path", { class: "grid", d: `M${LEFT} ${y(chance)}H${WIDTH - MARGIN}` }),
      svg("text", { x: LEFT - 5, y: y(chance) + 3 }, `${chance}%`),
    ]);
    const lines = this.game.scene.pawns.map(({ colour }, seat) => {
      const own = points.filter(({ move }) => move.played.seat === seat);
      const marked = own.filter(({ move }) => move.grade === "worse");
      return svg(
        "g",
        { class: `chances ${colour}` },
        svg("polyline", { points: own.map(({ cx, cy }) => [cx, cy]).join(" ") }),
        marked.map(({ move, cx, cy }) =>
          svg("circle", {
            cx,
            cy,
            r: move.deciding ? 5.5 : 2.5,
            class: move.deciding && "deciding",
          }),
        ),
      );
    });
    const cursor = svg("path", {
      class: "cursor",
      d: `M${LEFT + this.index * gap} 2V${HEIGHT - 2}`,
    });
    const chart = svg(
      "svg",
      {
        class: "graph",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": "The chance to win",
      },
      grid,
      cursor,
      lines,
    );
    chart.addEventListener("click", ({ clientX }) => {
      const { left, width } = chart.getBoundingClientRect();
      this.go(Math.round((((clientX - left) / width) * WIDTH - LEFT) / gap));
    });
    return [
      html("small", {}, "Chance to win, by what each player knew. Rings mark deciding moves."),
      chart,
    ];
  }
}
