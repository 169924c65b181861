// The screen of a game or a puzzle: making a move, naming a card, and asking for advice.

import * as advice from "./advice.js";
import { address, request, startGame } from "./api.js";
import { figure, lookOf, openingsInWords, relicPicture, tile } from "./art.js";
import { Board } from "./board.js";
import { cardName, chooseRelic, goalCard, playerChips } from "./cards.js";
import { ask, button, fill, header, html, icon } from "./dom.js";
import { calm, complain, speak } from "./notices.js";
import { Table } from "./table.js";

const KEYS = "Keys: cursor keys and Enter on the board, R turns, Esc takes back, N, B, M, U.";

/** @param {Visit} visit */
export async function gameScreen(visit) {
  new GameScreen(visit, await Table.read(visit)).table.begin();
}

class GameScreen {
  /** How the spare lies. */
  spare = "";
  /** @type {string | null} where it is pushed in, until the walk makes it a move */
  arrow = null;
  /** @type {Step | null} an advised move, drawn on the board */
  tried = null;
  /** @type {Step | null} */
  lastStep = null;
  /** @type {{seat: number, relic: string} | null} whose card the next tap points at */
  naming = null;
  /** @type {Advice | null} */
  advice = null;
  /** @type {Hint | null} kept until the position changes */
  hint = null;
  isAnimating = false;

  /** @param {Visit} visit @param {Game} game */
  constructor(visit, game) {
    this.visit = visit;
    this.table = new Table(visit, game, (next) => this.showNew(next));
    this.table.onIdle = () => this.draw();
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
    n: () => this.nudge(),
    b: () => this.showBest(),
    m: () => this.toggleMap(),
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
    this.tried = null;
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
    if (this.advice?.kind === "map") this.closeAdvice();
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
    if (this.arrow) speak("The push is taken back.");
    this.arrow = this.tried = this.naming = null;
    this.draw();
  }

  /** @param {string} square */
  async tapSquare(square) {
    if (this.naming) return this.nameCard(square);
    if (!this.mayMove) return;
    const { pushed } = this;
    if (!pushed) return complain("first push the spare in: tap one of the arrows");
    const cards = pushed.walks[square];
    if (!cards) return complain(`the walk cannot end on ${square}; tap a square that is lit`);
    const chosen = cards.length > 1 && (await chooseRelic("Which card does it collect?", cards));
    if (chosen === null) return;
    await this.enter(`${pushed.arrow}:${this.spare}:${square}${chosen ? `+${chosen.card}` : ""}`);
  }

  /** @param {string} entry */
  enter(entry, insteadOfLast = false) {
    const hinted = this.advice?.kind !== "map" && entry === this.hint?.options[0].step.move;
    return this.table.change({ do: "enter", entry, hinted, instead_of_last: insteadOfLast });
  }

  undo() {
    if (this.arrow) this.takeBack();
    else if (this.game.may_undo) this.table.change({ do: "undo" });
  }

  /** @param {Game} game */
  async showNew(game) {
    const wasPushed = this.arrow;
    this.arrow = this.tried = this.advice = this.hint = this.lastStep = null;
    this.spare = game.scene.tiles.spare;
    const seat = game.card_wanted;
    const isAsked = seat !== null && game.players[seat].cards.length === 0;
    this.naming = isAsked ? { seat, relic: "" } : null;
    this.isAnimating = true;
    this.draw();
    for (const step of game.steps ?? []) await this.animate(step, step.arrow === wasPushed);
    this.isAnimating = false;
    this.draw();
  }

  /** @param {Step} step @param {boolean} isPushed whether the lane has slid already */
  async animate(step, isPushed) {
    const { middle, seat, arrow, route, prize } = step;
    if (!isPushed) {
      this.board.show(middle, { arrow, mover: seat });
      await this.board.slide(arrow, middle);
    }
    const end = route[route.length - 1];
    const pawns = middle.pawns.map((pawn, n) => (n === seat ? { ...pawn, at: end } : pawn));
    this.board.show({ ...middle, pawns }, { arrow, mover: seat });
    await this.board.walk(seat, route);
    if (prize) this.board.celebrate(prize.place ?? end, relicPicture(prize.relic, 56));
    this.lastStep = step;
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

  showCard() {
    this.table.viewer = this.game.covered;
    this.table.reload();
  }

  // Advice.

  /** @param {Advice} wanted @param {object} question */
  async search(wanted, question) {
    this.advice = wanted;
    this.draw();
    try {
      return await this.table.ask(question);
    } catch (error) {
      if (this.advice === wanted) this.closeAdvice();
      throw error;
    }
  }

  /** @param {Advice} wanted @returns {Promise<Hint>} */
  async findHint(wanted) {
    if (this.hint) this.table.dropSearch();
    this.advice = wanted;
    const hint = this.hint ?? (await this.search(wanted, { do: "hint" }));
    return (this.hint = hint);
  }

  async nudge() {
    if (!this.mayMove) return;
    const given = this.hint && this.advice?.kind;
    if (given === "push") return this.showBest();
    const hint = await this.findHint({ kind: given === "nudge" ? "push" : "nudge" });
    const [{ step }] = hint.options;
    if (given === "nudge") {
      this.spare = step.tile;
      this.push(step.arrow, null);
    } else this.takeBack();
    speak(given === "nudge" ? hint.push : hint.nudge);
  }

  async showBest() {
    if (!this.mayMove) return;
    const { options, reason, prospects } = await this.findHint({ kind: "best" });
    this.push(options[0].step.arrow, options[0].step);
    speak([...options[0].instructions, reason, prospects].join(" "));
  }

  toggleMap() {
    if (this.advice?.kind === "map") this.closeAdvice();
    else if (this.mayMove) this.showMap("turns");
  }

  /** @param {string} map */
  async showMap(map) {
    this.arrow = this.tried = null;
    /** @type {Advice} */
    const wanted = { kind: "map", map };
    if (map === "goals") await this.findHint(wanted);
    else wanted.heatmap = await this.search(wanted, { do: "heatmap", kind: map });
    this.draw();
  }

  closeAdvice() {
    this.table.dropSearch();
    this.advice = null;
    this.draw();
  }

  // Drawing.

  draw() {
    const { game, parts } = this;
    if (!this.isAnimating) this.board.show(this.pushed?.scene ?? game.scene, this.marks());
    const limit = game.most_slides && !game.puzzle ? ` of ${game.most_slides}` : "";
    fill(parts.count, `Slides: ${game.slides}${limit}`);
    fill(parts.players, playerChips(game));
    fill(parts.dock, game.awaiting === "nothing" ? this.ending() : this.dock());
    fill(parts.tools, this.tools());
    fill(parts.more, this.advicePanel(), this.story());
    this.visit.root.ariaBusy = String(this.table.isBusy);
  }

  /** @returns {Marks} */
  marks() {
    const { game, pushed, tried, lastStep, hint } = this;
    const closed = Object.entries(game.pushes ?? {}).map(([arrow, push]) => [arrow, push.closed]);
    const drawn = tried ?? (pushed || this.advice ? null : lastStep);
    return {
      mover: game.awaiting === "nothing" ? undefined : game.to_move,
      open: game.pushes !== null,
      closed: Object.fromEntries(closed),
      arrow: pushed?.arrow,
      lit: pushed ? Object.keys(pushed.walks) : undefined,
      route: drawn ? { seat: drawn.seat, squares: drawn.route, past: !tried } : undefined,
      lane: this.advice?.kind === "nudge" ? hint?.options[0].step.arrow : undefined,
      heat: this.advice?.heatmap?.squares,
      flags: hint && this.advice?.map === "goals" ? advice.beliefFlags(hint, game.scene) : [],
    };
  }

  dock() {
    const { game } = this;
    const [words, ...actions] = this.prompt();
    const look = { ...lookOf(game.scene, "spare"), openings: this.spare };
    const tapSpare = () => (this.naming ? this.nameCard("spare") : this.turnSpare());
    const spare = button([figure(tile(look)), !this.naming && icon("turn")], tapSpare, {
      class: "spare",
      name: "spare",
      "aria-label": `${this.naming ? "The spare" : "Turn the spare"}, ${openingsInWords(this.spare)}`,
    });
    const card = goalCard(game, this.naming?.seat ?? game.seat);
    const nameIt = { class: "bare", name: "card", title: "Name or correct a card" };
    return [
      spare,
      html(
        "div",
        { class: "prompt" },
        html("p", {}, words),
        html("div", { class: "row" }, actions),
      ),
      game.followed ? button(card, () => this.askWhoseCard(), nameIt) : card,
      game.claims.length > 0 && !this.arrow && html("div", { class: "claims" }, this.claims()),
    ];
  }

  /** What to do now, in words and then as buttons. @returns {Child[]} */
  prompt() {
    const { game, naming, tried, arrow } = this;
    /** @param {number} seat */
    const name = (seat) => html("strong", {}, game.scene.pawns[seat].name);
    const primary = { class: "primary" };
    const takeBack = button("Take back", () => this.takeBack());
    if (game.awaiting === "bot") {
      const again = !this.table.isBusy && button("Go on", () => this.table.reload());
      return [[name(game.to_move), " is thinking…"], again];
    }
    if (game.covered !== null) {
      const show = button("Show my card", () => this.showCard(), primary);
      return [["Pass the screen to ", name(game.covered), "."], show];
    }
    if (naming) {
      const what = naming.relic ? `the ${naming.relic}` : ["the next goal of ", name(naming.seat)];
      const later = game.awaiting !== "card" && button("Later", () => this.takeBack());
      return [["Tap the tile with ", what, "."], button("By name", () => this.pickCard()), later];
    }
    if (game.awaiting === "card")
      return [["Tap the card to name that of ", name(game.to_move), "."]];
    if (tried) {
      const play = button("Play it", () => this.enter(tried.move), primary);
      return [`${advice.shortMove(tried)}.`, play, takeBack];
    }
    if (!arrow) return [[name(game.to_move), " to move. Turn the spare, then tap an arrow."]];
    const pushOnly = button("Walk unseen", () => this.enter(`push ${arrow} ${this.spare}`));
    return ["Tap a lit square, or the pawn to stay.", takeBack, game.followed && pushOnly];
  }

  claims() {
    return this.game.claims.map((claim) => {
      const who = this.game.scene.pawns[claim.seat].name;
      const label = [figure(relicPicture(claim.relic, 96)), `${who} took the ${cardName(claim)}`];
      return button(label, () => this.enter(claim.entry, true));
    });
  }

  ending() {
    const { puzzle, standing, name, winner } = this.game;
    const isHappy = puzzle ? puzzle.state === "solved" : winner !== null;
    const onward = puzzle
      ? [
          button(isHappy ? "Play again" : "Try again", () => this.restart(), {
            class: !isHappy && "primary",
          }),
          isHappy &&
            this.isShipped &&
            button("Next puzzle", () => this.nextPuzzle(), { class: "primary" }),
        ]
      : [
          html("a", { class: "button primary", href: address("review", name) }, "Review the game"),
          html("a", { class: "button", href: address("deal") }, "New game"),
        ];
    return [
      figure(relicPicture(isHappy ? "crown" : "skull", 96), "trophy"),
      html(
        "div",
        { class: "prompt" },
        html("p", { class: "result" }, standing),
        html("div", { class: "row" }, onward),
      ),
    ];
  }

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

  tools() {
    const { game } = this;
    const kind = this.advice?.kind;
    /** @param {string} picture @param {string} label @param {() => unknown} action @param {boolean} isOn */
    const tool = (picture, label, action, isOn, isPressed = false) =>
      button([icon(picture), label], action, { disabled: !isOn, class: isPressed && "pressed" });
    /** @param {string} screen */
    const going = (screen) => () => (location.hash = address(screen, game.name));
    const mayAsk = game.pushes !== null;
    return [
      tool("undo", "Undo", () => this.undo(), game.may_undo || this.arrow !== null),
      tool("nudge", "Nudge", () => this.nudge(), mayAsk, kind === "nudge" || kind === "push"),
      tool("best", "Best move", () => this.showBest(), mayAsk, kind === "best"),
      tool("map", "Maps", () => this.toggleMap(), mayAsk, kind === "map"),
      game.followed && tool("edit", "Catch up", going("catch-up"), game.awaiting !== "nothing"),
      !game.puzzle && tool("review", "Review", going("review"), game.entries > 0),
    ];
  }

  advicePanel() {
    const { hint, game } = this;
    if (!this.advice) return null;
    const { kind, map, heatmap } = this.advice;
    const close = () => this.closeAdvice();
    const waiting = html("p", { class: "waiting" }, "Searching…", html("progress"));
    if (map) {
      const goals = map === "goals" && hint && advice.beliefsContent(hint, game.scene);
      const kinds = advice.mapKinds(game, map, (chosen) => this.showMap(chosen));
      return advice.panel(
        "Maps",
        close,
        kinds,
        heatmap ? advice.heatmapContent(heatmap) : goals || waiting,
      );
    }
    if (kind === "best") {
      const tryOut = (/** @type {Step} */ step) => this.mayMove && this.push(step.arrow, step);
      return advice.panel(
        "Best move",
        close,
        hint ? advice.hintContent(hint, this.tried, tryOut) : waiting,
      );
    }
    const words = html("p", { class: "reason" }, kind === "nudge" ? hint?.nudge : hint?.push);
    const more = button("Tell me more", () => this.nudge());
    return advice.panel("A nudge", close, hint ? [words, more] : waiting);
  }

  story() {
    const { puzzle, standing, log, warnings, awaiting, players, seat } = this.game;
    const { cards, later } = players[seat];
    const hand = [...cards, ...later];
    const task = puzzle && [
      html("p", { class: "reason" }, puzzle.task, awaiting !== "nothing" && ` ${standing}`),
      html("p", { class: "faint" }, puzzle.note),
    ];
    const handList = hand.map((card) =>
      html("li", {}, figure(relicPicture(card.relic, 96)), cardName(card)),
    );
    return [
      task && html("section", { class: "card task" }, task),
      hand.length > 1 && html("ol", { class: "card hand", "aria-label": "Cards" }, handList),
      warnings.map((warning) => html("p", { class: "card fault" }, warning)),
      html(
        "ol",
        { class: "log", "aria-label": "The last moves" },
        [...log].reverse().map((words) => html("li", {}, words)),
      ),
      html("p", { class: "faint keys" }, KEYS),
    ];
  }
}
