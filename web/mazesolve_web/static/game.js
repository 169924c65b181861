// The screen of a game or a puzzle: making a move, and naming a card.

import { Adviser } from "./advice.js";
import { address, request, startGame } from "./api.js";
import { openingsInWords, relicPicture } from "./art.js";
import { Board } from "./board.js";
import { chooseRelic, playerChips } from "./cards.js";
import { dock, story, tools } from "./dock.js";
import { ask, button, fill, header, html } from "./dom.js";
import { calm, complain, speak } from "./notices.js";
import { Table } from "./table.js";

/** @param {Visit} visit */
export async function gameScreen(visit) {
  new GameScreen(visit, await Table.read(visit)).table.begin();
}

export class GameScreen {
  /** How the spare lies. */
  spare = "";
  /** @type {string | null} where it is pushed in, until the walk makes it a move */
  arrow = null;
  /** @type {Step | null} an advised move, drawn on the board */
  tried = null;
  /** @type {Step | null} */
  lastStep = null;
  /** @type {Naming | null} whose card the next tap points at */
  naming = null;
  isAnimating = false;
  /** @type {Promise<void> | null} the walk of the move that is being saved */
  walking = null;

  /** @param {Visit} visit @param {Game} game */
  constructor(visit, game) {
    this.visit = visit;
    this.table = new Table(visit, game, (next) => this.showNew(next));
    this.table.onBusy = (isBusy) => {
      this.parts.dock.ariaBusy = String(isBusy);
      if (isBusy) return;
      [this.isAnimating, this.walking] = [false, null];
      this.draw();
    };
    this.adviser = new Adviser(this);
    this.board = new Board("The board", {
      arrow: (arrow) => this.tapArrow(arrow),
      square: (square) => this.tapSquare(square),
    });
    this.parts = {
      count: html("span", { class: "faint count" }),
      players: html("ul", { class: "players", "aria-label": "Players" }),
      dock: html("section", { class: "card dock" }),
      tools: html("nav", { class: "tools", "aria-label": "Tools" }),
      more: html("div", { class: "more" }),
    };
    const { count, players, dock, tools, more } = this.parts;
    const title = game.puzzle ? game.title : game.name.replace(/\.\w+$/, "");
    const stage = html("div", { class: "stage" }, this.board.element);
    fill(
      visit.root,
      header(title || "Puzzle", this.isShipped ? "#puzzles" : "#games", count),
      html(
        "main",
        { class: "table" },
        players,
        stage,
        html("div", { class: "side" }, dock, tools, more),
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
  };

  get game() {
    return this.table.game;
  }

  get isShipped() {
    return this.game.name.startsWith("puzzle-attempts/");
  }

  get mayMove() {
    return this.game.pushes !== null && !this.table.isBusy;
  }

  /** The board after the push that is being tried, and where the walk may end on it. */
  get pushed() {
    const push = this.arrow ? this.game.pushes?.[this.arrow] : null;
    if (!this.arrow || !push?.middle || !push.walks) return null;
    const tiles = { ...push.middle.tiles, [this.arrow]: this.spare };
    return { arrow: this.arrow, scene: { ...push.middle, tiles }, walks: push.walks[this.spare] };
  }

  // Making a move.

  turnSpare() {
    if (!this.mayMove) return;
    const { rotations } = this.game;
    this.spare = rotations[(rotations.indexOf(this.spare) + 1) % rotations.length];
    this.tried = this.naming = null;
    this.draw();
    speak(`The spare is ${openingsInWords(this.spare)}. ${this.reachInWords()}`);
  }

  /** @param {string} arrow */
  tapArrow(arrow) {
    if (!this.mayMove) return;
    const closed = this.game.pushes?.[arrow].closed;
    if (closed) complain(closed);
    else if (arrow === this.arrow) this.takeBack();
    else this.push(arrow, null);
  }

  /** @param {string} arrow @param {Step | null} tried */
  push(arrow, tried) {
    const isNew = arrow !== this.arrow;
    this.arrow = arrow;
    this.tried = tried;
    this.naming = null;
    this.spare = tried?.tile ?? this.spare;
    if (this.adviser.kind === "map") this.adviser.close();
    calm();
    this.draw();
    const scene = this.pushed?.scene;
    if (!scene) return;
    if (isNew) this.board.slide(arrow, scene);
    this.board.moveCursor(scene.pawns[this.game.to_move].at);
    speak(`Pushed in at ${arrow}. ${this.reachInWords()}`);
  }

  reachInWords() {
    return this.pushed ? `In reach: ${Object.keys(this.pushed.walks).join(", ")}.` : "";
  }

  takeBack() {
    if (this.table.isBusy) return;
    if (this.arrow) {
      speak("The push is taken back.");
      this.board.moveCursorToArrow(this.arrow);
    }
    this.arrow = this.tried = this.naming = null;
    this.draw();
  }

  /** @param {string} square */
  async tapSquare(square) {
    if (this.naming) return this.nameCard(square);
    if (!this.mayMove) return;
    const { pushed } = this;
    if (!pushed) return complain("first push the spare in: tap one of the arrows");
    const walk = pushed.walks[square];
    if (!walk) return complain(`the walk cannot end on ${square}; tap a square that is lit`);
    const { cards, route } = walk;
    const chosen = cards.length > 1 && (await chooseRelic("Which card does it collect?", cards));
    if (chosen === null) return;
    await this.play(
      `${pushed.arrow}:${this.spare}:${square}${chosen ? `+${chosen.card}` : ""}`,
      route,
    );
  }

  /**
   * The pawn sets off while the move is being saved. If that fails, it is put back.
   * @param {string} move @param {string[]} route
   */
  async play(move, route) {
    const { pushed } = this;
    if (!pushed || !this.mayMove) return;
    this.isAnimating = true;
    this.walking = this.walk(pushed.scene, pushed.arrow, this.game.to_move, route);
    await this.enter(move);
  }

  /** @param {string} entry */
  enter(entry, insteadOfLast = false) {
    const hinted = entry === this.adviser.shownMove;
    return this.table.change({ do: "enter", entry, hinted, instead_of_last: insteadOfLast });
  }

  undo() {
    if (this.arrow) this.takeBack();
    else if (this.game.may_undo) this.table.change({ do: "undo" });
  }

  /** @param {Game} game */
  async showNew(game) {
    const { walking } = this;
    this.walking = null;
    this.arrow = this.tried = this.lastStep = null;
    this.adviser = new Adviser(this);
    this.spare = game.scene.tiles.spare;
    this.naming = game.card_wanted === null ? null : { seat: game.card_wanted, relic: "" };
    this.isAnimating = true;
    this.draw();
    for (const step of game.steps ?? []) await this.animate(step, walking);
    this.isAnimating = false;
    this.draw();
  }

  /** @param {Step} step @param {Promise<void> | null} walking if it has begun already */
  async animate(step, walking) {
    const { middle, seat, arrow, route, prize } = step;
    if (!walking) {
      this.board.show(middle, { arrow, mover: seat });
      await this.board.slide(arrow, middle);
    }
    await (walking ?? this.walk(middle, arrow, seat, route));
    const end = route[route.length - 1];
    if (prize) this.board.celebrate(prize.place ?? end, relicPicture(prize.relic, 56));
    this.lastStep = step;
  }

  /** @param {Scene} middle @param {string} arrow @param {number} seat @param {string[]} route */
  walk(middle, arrow, seat, route) {
    const at = route[route.length - 1];
    const pawns = middle.pawns.map((pawn, n) => (n === seat ? { ...pawn, at } : pawn));
    this.board.show({ ...middle, pawns }, { arrow, mover: seat });
    return this.board.walk(seat, route);
  }

  // Cards.

  /** @param {string} place */
  nameCard(place) {
    if (!this.naming) return;
    const { seat, relic } = this.naming;
    return this.enter(`card ${this.game.scene.pawns[seat].name} ${relic} ${place}`);
  }

  async pickCard() {
    /** @type {Lobby} */
    const { box } = await request("games", this.visit.signal);
    const placed = Object.entries(this.game.scene.relics);
    const choice = await chooseRelic(
      "Which card is it?",
      box.relics.map((relic) => ({ relic })),
    );
    if (!choice || !this.naming) return;
    this.naming.relic = choice.relic;
    const place = placed.find(([, relic]) => relic === choice.relic)?.[0];
    if (place) await this.nameCard(place);
    else this.draw();
  }

  async askWhoseCard() {
    const { players, scene } = this.game;
    const seat = await ask(
      "Whose card can you see?",
      (/** @type {(seat: number) => void} */ answer) =>
        scene.pawns.map(({ name }, n) => players[n].left > 0 && button(name, () => answer(n))),
    );
    if (seat === null) return;
    [this.naming, this.arrow, this.tried] = [{ seat, relic: "" }, null, null];
    this.draw();
  }

  async claim() {
    const { claims } = this.game;
    const claim = claims.length > 1 ? await chooseRelic("Which relic was it?", claims) : claims[0];
    if (claim) await this.enter(claim.entry, true);
  }

  // Puzzles.

  async restart() {
    while (this.game.may_undo && (await this.table.change({ do: "undo" })));
  }

  async nextPuzzle() {
    /** @type {Lobby} */
    const { puzzles } = await request("games", this.visit.signal);
    const here = puzzles.findIndex(({ title }) => title === this.game.title);
    const next = puzzles.slice(here + 1).find(({ state }) => state !== "solved");
    if (next) await startGame({ do: "attempt", puzzle: next.name }, this.visit.signal);
    else location.hash = address("puzzles");
  }

  // Drawing.

  draw() {
    const { game, parts } = this;
    if (this.visit.signal.aborted) return;
    if (!this.isAnimating) this.board.show(this.pushed?.scene ?? game.scene, this.marks());
    const limit = game.most_slides && !game.puzzle ? ` of ${game.most_slides}` : "";
    fill(parts.count, `Slides: ${game.slides}${limit}`);
    fill(parts.players, playerChips(game));
    fill(parts.dock, dock(this));
    fill(parts.tools, tools(this));
    fill(parts.more, this.adviser.panel(), story(game));
  }

  /** @returns {Marks} */
  marks() {
    const { game, pushed, tried } = this;
    const closed = Object.entries(game.pushes ?? {}).map(([arrow, push]) => [arrow, push.closed]);
    const drawn = tried ?? (pushed || this.adviser.kind ? null : this.lastStep);
    return {
      mover: game.awaiting === "nothing" ? undefined : game.to_move,
      open: game.pushes !== null,
      closed: Object.fromEntries(closed),
      arrow: pushed?.arrow,
      lit: pushed ? Object.keys(pushed.walks) : undefined,
      route: drawn ? { seat: drawn.seat, squares: drawn.route, past: !tried } : undefined,
      ...this.adviser.marks(),
    };
  }
}
