// After missed turns: the table as it is now. The library says what is worth asking, and makes
// whatever is left unanswered unknown.

import { Refusal, address, lobbyWithoutGames } from "./api.js";
import { relicFigure } from "./art.js";
import { turnedPlace } from "./board.js";
import { cardName, placeName } from "./cards.js";
import { PRIMARY, button, counted, html, select } from "./dom.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { cardsLeft, lastPush, pawnButtons, whereLies, whereStands } from "./seating.js";
import { Connection, outlineOf } from "./connection.js";

const MOST_COUNTED = 30; // missed turns

/** @param {Visit} visit */
export async function catchUpScreen(visit) {
  const [lobby, game] = await Promise.all([
    lobbyWithoutGames(visit.signal),
    Connection.read(visit),
  ]);
  const plan = new CatchingUp(game);
  const editor = new Editor(visit, lobby, new Draft(`of ${game.name}`, lobby.box), plan);
  visit.onVersion = (version) => version && version !== plan.game.version && plan.reread(editor);
  editor.draw();
}

/** @implements {Plan} */
class CatchingUp {
  title = "Catch up";
  opening = "Show the board as it is now. A photo from above is quickest.";
  finishing = "Go on from here";
  #isSaving = false;
  /** The request that saves the table, filled in as far as the questions have come. */
  #table = {};

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.back = address("game", game.name);
  }

  /** @param {Editor} editor */
  async reread(editor) {
    const game = await Connection.read(editor.visit);
    if (this.#isSaving) return;
    this.game = game;
    editor.draw();
  }

  tiles() {
    return this.game.scene.tiles;
  }

  /** @param {Entered} entered @param {Reading} reading */
  takeReading(entered, { pawns }) {
    for (const [colour, seat] of Object.entries(entered.seats)) seat.at = pawns[colour] ?? null;
    Object.assign(entered, { answered: ["start"], places: {}, lastSlide: null, outline: null });
  }

  /**
   * How many quarter turns make a photo from another side match the game.
   * @param {Reading} reading
   */
  quartersToTurn({ homes }) {
    const seen = this.game.scene.pawns.filter(({ colour }) => colour in homes);
    let corners = seen.map(({ colour }) => homes[colour]);
    for (let quarters = 0; quarters < 4; quarters += 1) {
      if (seen.every(({ home }, n) => home === corners[n])) return quarters;
      corners = corners.map(turnedPlace);
    }
    return 0;
  }

  /** @param {Entered} entered */
  #players({ seats }) {
    return this.game.scene.pawns.map((pawn, seat) => ({
      ...pawn,
      ...this.game.players[seat],
      at: seats[pawn.colour].at ?? pawn.at,
      left: seats[pawn.colour].left ?? this.game.players[seat].left,
    }));
  }

  /** Those who hold cards: one of each team. @param {Entered} entered */
  #holders(entered) {
    return this.#players(entered).filter(
      ({ team }, seat, all) => team === null || all.findIndex((p) => p.team === team) === seat,
    );
  }

  /** @param {Editor} editor @param {string[]} answered @returns {Scene} */
  scene({ tiles, entered, box }, answered) {
    const { relics, taken } = this.game.scene;
    const isFixed = (/** @type {string} */ place) => place in box.fixed;
    const shown = Object.fromEntries(Object.entries(relics).filter(([place]) => isFixed(place)));
    for (const { card, relic } of this.game.players.flatMap((p) => [...p.cards, ...p.later])) {
      if (entered.places[card]) shown[entered.places[card]] = relic;
    }
    const players = answered.includes("tiles") ? this.#players(entered) : [];
    const pawns = players.map((player) => ({ ...player, goals: [] }));
    return { tiles, relics: shown, taken: taken.filter(isFixed), pawns };
  }

  /**
   * The request grows with the answers, and only those that were asked for go into it.
   * @param {Editor} editor @returns {Generator<Topic>}
   */
  *topics(editor) {
    const { entered, tiles } = editor;
    const [players, holders] = [this.#players(entered), this.#holders(entered)];
    yield this.#missed(editor);
    yield* players.map((player) => whereStands(editor, player));
    yield cardsLeft(editor, holders);
    const isTurnUnknown = entered.missed === null && players.length > 1;
    if (isTurnUnknown) yield this.#mover(editor);
    const table = (this.#table = {
      do: "table",
      version: this.game.version,
      tiles,
      missed: entered.missed,
      pawns: Object.fromEntries(players.map(({ name, at }) => [name, at])),
      cards_left: Object.fromEntries(holders.map(({ name, left }) => [name, left])),
      to_move: isTurnUnknown ? players.find((p) => p.colour === entered.mover)?.name : null,
      collected: /** @type {Record<string, string[]>} */ ({}),
      places: /** @type {Record<string, string>} */ ({}),
      last_slide: /** @type {string | null} */ (null),
      finished_by: /** @type {string | null} */ (null),
    });

    const { which_collected: unclear } = yield* this.#checking(editor);
    for (const [name, cards] of Object.entries(unclear)) {
      yield this.#whichCollected(editor, name, cards);
      const named = entered.collected[name] ?? [];
      table.collected[name] = cards.map(({ card }) => card).filter((card) => named.includes(card));
    }
    const { cards_to_find: lost } = yield* this.#checking(editor);
    for (const { card, relic, place } of lost) {
      const what = relic ? `the ${relic}` : `the relic from ${placeName(place)}`;
      yield whereLies(editor, card, `Where is ${what} now? Tap its tile.`, what);
      if (entered.places[card]) table.places[card] = entered.places[card];
    }
    if (entered.missed !== 0) {
      yield lastPush(editor);
      table.last_slide = entered.lastSlide;
      for (const { name } of players.filter(({ left }) => left === 0)) {
        const ending = this.#check(editor, { ...table, finished_by: name });
        if (!ending) yield editor.unchecked(ending);
        if (ending instanceof Refusal || table.finished_by) continue;
        yield this.#hasFinished(editor, name);
        if (entered.finisher === name) table.finished_by = name;
      }
    }
    yield* this.#checking(editor);
  }

  /**
   * Hold up the later questions until the server has accepted the answers so far.
   * @param {Editor} editor @returns {Generator<Topic, OpenQuestions>}
   */
  *#checking(editor) {
    const open = this.#check(editor, this.#table);
    if (!open || open instanceof Refusal) yield editor.unchecked(open);
    return open;
  }

  /** @param {Editor} editor @param {object} table */
  #check(editor, table) {
    return editor.checked(`check/${encodeURIComponent(this.game.name)}`, table);
  }

  /** @param {Editor} editor @param {string} name @returns {Topic} */
  #hasFinished(editor, name) {
    const key = `finished ${name}`;
    /** @param {string} label @param {string | null} finisher */
    const choice = (label, finisher) =>
      button(label, () => editor.answer(key, (entered) => (entered.finisher = finisher)));
    return {
      key,
      summary: `${name} has ${editor.entered.finisher === name ? "" : "not "}finished`,
      question: () => ({
        words: `Has ${name} finished the game?`,
        answers: [choice("Yes", name), choice("No", null)],
      }),
    };
  }

  /**
   * If the game has changed since the draft was begun, ask whether the draft still holds.
   * @param {Editor} editor
   */
  interruption(editor) {
    const { draft, entered } = editor;
    const outline = outlineOf(this.game);
    if (!entered.answered.includes("start")) return null;
    if (entered.outline === null) draft.amend(() => (entered.outline = outline));
    if (entered.outline === outline) return null;
    const goOn = () =>
      editor.change((next) => {
        Object.assign(next, { outline, isSent: false });
        next.answered = next.answered.filter((key) => key !== "missed");
      });
    const startAgain = () => {
      draft.clear();
      editor.draw();
    };
    const again = button("Start again", startAgain);
    if (entered.isSent && this.#isInTheGame(editor)) {
      const leave = () => {
        draft.discard();
        location.hash = this.back;
      };
      const answers = [button("Back to the game", leave, PRIMARY), again];
      return { key: "saved", question: () => ({ words: "What you entered is saved.", answers }) };
    }
    return {
      key: "changed",
      question: () => ({
        words: "The game has changed since you began. All that you entered is kept.",
        detail: this.game.log.at(-1),
        answers: [button("Go on", goOn, PRIMARY), again],
      }),
    };
  }

  /** Whether the game has the tiles and the pawns of the draft. @param {Editor} editor */
  #isInTheGame({ tiles, entered }) {
    const { scene } = this.game;
    return (
      Object.entries(tiles).every(([place, tile]) => scene.tiles[place] === tile) &&
      this.#players(entered).every(({ at }, seat) => scene.pawns[seat].at === at)
    );
  }

  /** @param {Editor} editor @returns {Topic} */
  #missed(editor) {
    /** @param {number | null} missed */
    const put = (missed) => editor.answer("missed", (entered) => (entered.missed = missed));
    /** @type {[string, string][]} */
    const larger = Array.from({ length: MOST_COUNTED - 3 }, (_, n) => [`${n + 4}`, `${n + 4}`]);
    const { missed } = editor.entered;
    return {
      key: "missed",
      summary: `${missed === null ? "Some turns" : counted(missed, "turn")} missed`,
      question: () => ({
        words: "How many turns were missed? Count every player’s.",
        answers: [
          button("None", () => put(0)),
          [1, 2, 3].map((count) => button(`${count}`, () => put(count))),
          select("More turns", [["", "More"], ...larger], "", (count) => put(Number(count))),
          button("Not sure", () => put(null)),
        ],
      }),
    };
  }

  /** @param {Editor} editor @returns {Topic} */
  #mover(editor) {
    const { pawns } = this.game.scene;
    const colours = pawns.map(({ colour }) => colour);
    const mover = pawns.find(({ colour }) => colour === editor.entered.mover);
    const choose = (/** @type {string} */ c) => editor.answer("mover", (e) => (e.mover = c));
    return {
      key: "mover",
      summary: `It is the turn of ${mover?.name}`,
      question: () => ({ words: "Whose turn is it?", answers: pawnButtons(colours, choose) }),
    };
  }

  /** @param {Editor} editor @param {string} name @param {Card[]} cards @returns {Topic} */
  #whichCollected(editor, name, cards) {
    const key = `collected ${name}`;
    const named = editor.entered.collected[name] ?? [];
    /** @param {string} card */
    const toggle = (card) => {
      const now = named.includes(card) ? named.filter((c) => c !== card) : [...named, card];
      editor.change(({ collected }) => (collected[name] = now));
    };
    const choices = cards.map((card) =>
      button([relicFigure(card.relic), card.relic || card.place], () => toggle(card.card), {
        class: "upright",
        "aria-pressed": String(named.includes(card.card)),
      }),
    );
    const taken = cards.filter(({ card }) => named.includes(card)).map(cardName);
    return {
      key,
      summary: `${name} collected ${taken.join(", ") || "none of the known cards"}`,
      question: () => ({
        words: `Which of these did ${name} collect?`,
        answers: [html("div", { class: "strip" }, choices), editor.done(key)],
      }),
    };
  }

  /** @param {Editor} editor */
  async finish(editor) {
    this.#isSaving = true;
    editor.draft.amend((entered) => (entered.isSent = true));
    try {
      await Connection.post("games", this.game, this.#table, editor.visit.signal);
    } catch (error) {
      this.#isSaving = false;
      throw error;
    }
    location.hash = this.back;
  }
}
