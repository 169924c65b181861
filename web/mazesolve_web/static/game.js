// The screen of a game or a puzzle, and the making of a move on it.

import { Adviser } from "./advice.js";
import { openingsInWords, relicPicture } from "./art.js";
import { mayUndo, movedOn, nextQuestion, replyLost, ruleOffer } from "./asking.js";
import { Board } from "./board.js";
import { chooseRelic, playerChips } from "./cards.js";
import { cardSlot, spareSlot, story, tools } from "./dock.js";
import { fill, header, html } from "./dom.js";
import { Kept } from "./kept.js";
import { clearError, showError, sentence, speak } from "./notices.js";
import { Prompt } from "./prompt.js";
import { isListedPuzzle } from "./puzzles.js";
import { Connection } from "./connection.js";
import { Tutor } from "./tutor.js";

/** @param {Visit} visit */
export async function gameScreen(visit) {
  new GameScreen(visit, await Connection.read(visit)).connection.begin();
}

export class GameScreen {
  /** The open sides of the spare, as the player has turned it. */
  spare = "";
  /** @type {string | null} where it is pushed in, until the walk makes it a move */
  arrow = null;
  /** @type {Step | null} an advised move, drawn on the board */
  tried = null;
  /** @type {Question | null} a question of the page's own, which comes before the game's */
  aside = null;
  /** Why the last tap was no move. */
  refusal = "";
  isAnimating = false;
  /** @type {Promise<void> | null} the walk of the move that is being saved */
  #walking = null;
  /** @type {string | null} the square of that walk */
  #end = null;
  /** @type {Kept<HalfMove>} */
  #halfMove;
  #prompt = new Prompt();

  /** @param {Visit} visit @param {Game} game */
  constructor(visit, game) {
    this.visit = visit;
    this.#halfMove = new Kept(`push ${game.name}`);
    this.connection = new Connection(visit, game, this);
    this.adviser = new Adviser(this);
    this.tutor = new Tutor(this);
    this.board = new Board("The board", {
      arrow: (arrow) => this.connection.isBusy || this.#prompt.tapArrow(arrow),
      square: (square) => this.connection.isBusy || this.#prompt.tapSquare(square),
    });
    this.parts = {
      count: html("span", { class: "faint count" }),
      players: html("ul", { class: "players", "aria-label": "Players" }),
      spare: html("div", { class: "slot" }),
      card: html("div", { class: "slot" }),
      tools: html("nav", { class: "tools", "aria-label": "Tools" }),
      more: html("div", { class: "more" }),
    };
    const { count, players, spare, card, tools, more } = this.parts;
    this.dock = html("section", { class: "card dock" }, spare, this.#prompt.element, card);
    const title = game.puzzle ? game.title || "Puzzle" : game.label;
    fill(
      visit.root,
      header(title, isListedPuzzle(game) ? "#puzzles" : "#games", count),
      html(
        "main",
        { class: "table" },
        players,
        html("div", { class: "stage" }, this.board.element),
        html("div", { class: "side" }, this.dock, tools, more),
      ),
    );
    visit.onKey = ({ key }) => this.shortcuts[key.toLowerCase()]?.();
  }

  /** @type {Record<string, (() => unknown) | undefined>} */
  shortcuts = {
    r: () => this.turnSpare(),
    escape: () => this.takeBack(),
    n: () => this.adviser.nudge(),
    b: () => this.adviser.showBest(),
    m: () => this.adviser.toggleMap(),
    u: () => this.undo(),
    y: () => this.redo(),
  };

  get game() {
    return this.connection.game;
  }

  get mayMove() {
    return this.game.asks === "move" && !this.connection.isBusy && !this.aside;
  }

  /** The board after the push that is being tried, and where the walk may end on it. */
  get pushed() {
    const push = this.arrow ? this.game.pushes?.[this.arrow] : null;
    if (!this.arrow || !push?.middle || !push.walks) return null;
    const tiles = { ...push.middle.tiles, [this.arrow]: this.spare };
    return { arrow: this.arrow, scene: { ...push.middle, tiles }, walks: push.walks[this.spare] };
  }

  /**
   * Put a question of the page's own, or with null go back to the game's.
   * @param {Question | null} question
   */
  ask(question) {
    this.aside = question;
    this.refusal = "";
    clearError();
    this.draw();
  }

  // Making a move.

  turnSpare() {
    if (!this.mayMove) return;
    const { rotations } = this.game;
    this.spare = rotations[(rotations.indexOf(this.spare) + 1) % rotations.length];
    this.#setPush(this.arrow, null);
    speak(`The spare is ${openingsInWords(this.spare)}. ${this.#reachInWords()}`);
  }

  /** @param {string} arrow */
  tapArrow(arrow) {
    const { closed, rule } = this.game.pushes?.[arrow] ?? {};
    const { spare } = this;
    const tryAgain = () => {
      this.spare = spare; // the change of rules has put it back as the file has it
      this.tapArrow(arrow);
    };
    if (closed) this.#refuse(closed, rule, tryAgain);
    else if (arrow === this.arrow) this.takeBack();
    else this.push(arrow, null);
  }

  /** @param {string} arrow @param {Step | null} tried */
  push(arrow, tried) {
    const isNew = arrow !== this.arrow;
    this.spare = tried?.tile ?? this.spare;
    if (this.adviser.kind === "map") this.adviser.close();
    this.#setPush(arrow, tried);
    const scene = this.pushed?.scene;
    if (!scene) return;
    if (isNew) this.board.slide(arrow, scene);
    this.board.moveCursor(tried?.route.at(-1) ?? scene.pawns[this.game.to_move].at);
    speak(`Pushed in at ${arrow}. ${this.#reachInWords()}`);
  }

  takeBack() {
    if (this.connection.isBusy) return;
    this.connection.dropSearch();
    if (this.arrow) {
      speak("The push is taken back.");
      this.board.moveCursorToArrow(this.arrow);
    }
    this.#setPush(null, null);
  }

  /** @param {string | null} arrow @param {Step | null} tried */
  #setPush(arrow, tried) {
    [this.arrow, this.tried] = [arrow, tried];
    this.#keepPush();
    this.ask(null);
  }

  #keepPush() {
    const { arrow, spare, game } = this;
    const player = game.scene.pawns[game.to_move].name;
    this.#halfMove.value = arrow ? { arrow, spare, player, slides: game.slides } : null;
  }

  #reachInWords() {
    return this.pushed ? `In reach: ${Object.keys(this.pushed.walks).join(", ")}.` : "";
  }

  /** @param {string} square */
  async tapSquare(square) {
    const { pushed } = this;
    if (!pushed) return this.#refuse("first push the spare in: tap one of the arrows");
    const move = `${pushed.arrow}:${this.spare}:${square}`;
    const walk = pushed.walks[square];
    if (!walk) return this.#enterMove(move, square); // so that the rules say why not
    const { cards, route } = walk;
    const chosen = cards.length > 1 && (await chooseRelic("Which card does it collect?", cards));
    if (chosen !== null) await this.tutor.consider(chosen ? `${move}+${chosen.card}` : move, route);
  }

  /**
   * The pawn sets off while the move is being saved. If that fails, it is put back.
   * @param {string} move @param {string[]} route
   */
  async play(move, route) {
    const { pushed } = this;
    if (!pushed || this.connection.isBusy) return;
    this.isAnimating = true;
    this.#walking = this.#walk(pushed.scene, pushed.arrow, this.game.to_move, route);
    await this.#enterMove(move, route[route.length - 1]);
  }

  /** Enter a turn of which only the push was seen. */
  enterPushAlone() {
    return this.#enterMove(`push ${this.arrow} ${this.spare}`, null);
  }

  /** @param {string} entry @param {string | null} end */
  async #enterMove(entry, end) {
    if (this.connection.isBusy) return;
    const halfMove = this.#halfMove.value;
    this.#halfMove.value = null; // the connection keeps the whole move now, until it is answered
    this.#end = end;
    const hinted = entry === this.adviser.shownMove;
    if (await this.connection.change({ do: "enter", entry, hinted })) return;
    if (this.visit.signal.aborted) return;
    this.#halfMove.value = halfMove;
    this.#restorePush();
    this.draw();
  }

  /** @param {string} entry news from the table, a correction or a change of rules */
  enter(entry) {
    return this.connection.change({ do: "enter", entry });
  }

  /** @param {string} reason @param {string | null} [rule] @param {() => unknown} [tryAgain] */
  #refuse(reason, rule, tryAgain) {
    if (rule && tryAgain && !this.game.puzzle) this.ask(ruleOffer(this, reason, rule, tryAgain));
    else {
      this.refusal = sentence(reason);
      this.draw();
    }
    speak(sentence(reason));
  }

  undo() {
    if (this.connection.isBusy) return;
    if (this.arrow || this.aside) this.takeBack();
    else if (!this.game.may_undo) return;
    else if (this.game.is_own) this.connection.change({ do: "undo" });
    else this.ask(mayUndo(this));
  }

  redo() {
    if (this.game.undone && !this.arrow) this.connection.change({ do: "redo" });
  }

  // What the connection reports.

  /** @param {boolean} isBusy */
  onBusy(isBusy) {
    this.dock.ariaBusy = String(isBusy);
    if (isBusy) return;
    [this.isAnimating, this.#walking, this.#end] = [false, null, null];
    this.draw();
  }

  /** @param {import("./api.js").Refusal} refusal */
  onRefusal(refusal) {
    const end = this.#end;
    const wasUnlit = end !== null && refusal.status === 400 && !this.pushed?.walks[end];
    if (wasUnlit) this.#refuse(refusal.message, refusal.rule, () => this.tapSquare(end));
    else showError(refusal);
  }

  /**
   * Nothing of the last state stays on the screen, since it may be another player's now.
   * @param {Game} game
   */
  async onGame(game) {
    const walking = this.#walking;
    this.#walking = this.arrow = this.tried = this.aside = null;
    this.refusal = "";
    document.querySelector("dialog")?.close();
    this.adviser = new Adviser(this);
    this.tutor = new Tutor(this);
    this.spare = game.scene.tiles.spare;
    this.#restorePush();
    if (game.isReplyLost) this.aside = replyLost(this);
    this.isAnimating = Boolean(game.steps?.length) && game.covered === null;
    this.draw();
    for (const step of game.steps ?? []) await this.#animate(step, walking);
    this.isAnimating = false;
    this.draw();
  }

  /**
   * Put back a push that has no walk yet. If the turn has ended on another screen, say so instead.
   */
  #restorePush() {
    const { game } = this;
    const halfMove = this.#halfMove.value;
    if (!halfMove) return;
    const { arrow, spare, player, slides } = halfMove;
    const isSameTurn = slides === game.slides && player === game.scene.pawns[game.to_move].name;
    if (isSameTurn && game.pushes?.[arrow].walks?.[spare])
      [this.arrow, this.spare] = [arrow, spare];
    else if (!isSameTurn || game.pushes) {
      clearError();
      this.aside = movedOn(this, halfMove);
    }
  }

  /** @param {Step} step @param {Promise<void> | null} walking if it has begun already */
  async #animate(step, walking) {
    const { middle, seat, arrow, route, prize } = step;
    if (!walking) {
      this.board.show(middle, { arrow, mover: seat });
      await this.board.slide(arrow, middle);
    }
    await (walking ?? this.#walk(middle, arrow, seat, route));
    const end = route[route.length - 1];
    if (prize) this.board.celebrate(prize.place ?? end, relicPicture(prize.relic, 56));
  }

  /** @param {Scene} middle @param {string} arrow @param {number} seat @param {string[]} route */
  #walk(middle, arrow, seat, route) {
    const at = route[route.length - 1];
    const pawns = middle.pawns.map((pawn, n) => (n === seat ? { ...pawn, at } : pawn));
    this.board.show({ ...middle, pawns }, { arrow, mover: seat });
    return this.board.walk(seat, route);
  }

  // Drawing.

  draw() {
    const { game, parts, board } = this;
    if (this.visit.signal.aborted) return;
    const question = this.aside ?? nextQuestion(this);
    if (question.step && !this.isAnimating) board.showStep(question.step);
    else if (!this.isAnimating) board.show(this.pushed?.scene ?? game.scene, this.#marks(question));
    this.dock.dataset.version = game.version;
    fill(parts.count, game.count);
    fill(parts.players, playerChips(game));
    fill(parts.spare, spareSlot(this, question));
    fill(parts.card, cardSlot(this, question));
    fill(parts.tools, tools(this));
    fill(parts.more, this.adviser.panel(), story(game));
    this.#prompt.show(question, board);
  }

  /** @param {Question} question @returns {Marks} */
  #marks(question) {
    const { game, pushed, tried } = this;
    const closed = Object.entries(game.pushes ?? {}).map(([arrow, push]) => [arrow, push.closed]);
    const drawn = tried ?? (pushed || this.adviser.kind ? null : game.last_walk);
    return {
      mover: game.asks === "nothing" ? undefined : game.to_move,
      open: question.onArrow !== undefined,
      closed: Object.fromEntries(closed),
      arrow: pushed?.arrow,
      lit: pushed ? Object.keys(pushed.walks) : undefined,
      route: drawn ? { seat: drawn.seat, squares: drawn.route, past: !tried } : undefined,
      ...this.adviser.marks(),
      ...question.marks,
    };
  }
}
