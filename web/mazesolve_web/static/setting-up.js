// Entering a real table for the first time: the box, who plays, where they are, and the goal.

import { Refusal, lobbyWithoutGames, startGame } from "./api.js";
import { plainPawn, relicFigure } from "./art.js";
import { CORNERS } from "./board.js";
import { button, checkbox, field, html, textBox } from "./dom.js";
import { Draft, rowsOf } from "./draft.js";
import { Editor } from "./editor.js";
import { showError } from "./notices.js";
import { handicapOffer, levelChoice, ruleSwitches, rulesText } from "./people.js";
import { cardsLeft, lastPush, pawnButtons, whereLies, whereStands } from "./seating.js";

/** @param {Visit} visit */
export async function enterScreen(visit) {
  const lobby = await lobbyWithoutGames(visit.signal);
  new Editor(visit, lobby, new Draft("new", lobby.box), new SettingUp(lobby.box)).draw();
}

/** @implements {Plan} */
class SettingUp {
  title = "Enter a board";
  back = "#games";
  opening = "Start with the board. A photo from above is quickest.";
  finishing = "Follow this game";
  /** @type {Handicap | null} */
  #handicap = null;
  #box;

  /** @param {Box} box */
  constructor(box) {
    this.#box = box;
  }

  tiles() {
    return this.#box.fixed;
  }

  /**
   * A photo fills in only what has not been answered.
   * @param {Entered} entered @param {Reading} reading
   */
  takeReading(entered, { likely_homes: homes, pawns, players }) {
    const isOpen = (/** @type {string} */ key) => !entered.answered.includes(key);
    if (isOpen("colours")) entered.order = players;
    for (const [colour, seat] of Object.entries(entered.seats)) {
      if (isOpen(`home ${colour}`)) seat.home = homes[colour] ?? null;
      if (isOpen(`pawn ${colour}`)) seat.at = pawns[colour] ?? null;
    }
  }

  /** The players in the order of play, starting with the one to move. @param {Entered} entered */
  #players({ order, seats, teams, hasBegun }) {
    const hand = this.#box.hand_sizes[teams && order.length === 4 ? 2 : order.length];
    return order.map((colour) => {
      const { name, home, at, left, level } = seats[colour];
      const stands = (hasBegun ? at : null) ?? home ?? "";
      return {
        colour,
        name: name || colour,
        home: home ?? "",
        at: stands,
        left: left ?? hand,
        level,
      };
    });
  }

  /** Those who hold cards: one of each team. @param {Entered} entered */
  #holders(entered) {
    const players = this.#players(entered);
    return entered.teams && players.length === 4 ? players.slice(0, 2) : players;
  }

  /** @param {Editor} editor @param {string[]} answered @returns {Scene} */
  scene({ tiles, entered }, answered) {
    const { goal } = entered.places;
    const fixed = answered.includes("lie") ? this.#box.orientations[entered.topLeft].relics : {};
    const seated = answered.includes("colours") ? this.#players(entered) : [];
    const pawns = seated
      .filter(({ home }) => home)
      .map((player) => ({
        ...player,
        initial: [...player.name][0].toUpperCase(),
        goals: goal && player.colour === entered.user ? [goal] : [],
      }));
    return { tiles, relics: { ...(goal && { [goal]: "" }), ...fixed }, taken: [], pawns };
  }

  /** @param {Editor} editor @returns {Generator<Topic>} */
  *topics(editor) {
    const { entered } = editor;
    const players = this.#players(entered);
    yield this.#orientation(editor);
    yield this.#whichBox(editor);
    yield this.#colours(editor);
    if (players.length > 1) yield this.#user(editor);
    for (const player of players) yield this.#home(editor, player.colour);
    yield this.#hasBegun(editor);
    if (entered.hasBegun) yield* players.map((player) => whereStands(editor, player));
    for (let seat = 0; seat < players.length - 1; seat += 1) yield this.#whoIsNext(editor, seat);
    if (players.length > 1) yield this.#levels(editor);
    yield cardsLeft(editor, this.#holders(entered), () => this.#aboutTheCards(editor));
    yield whereLies(editor, "goal", "Tap the tile with the relic on your card.", "Your goal");
    if (entered.hasBegun) yield lastPush(editor);
    const check = editor.checked("check", { position: this.#position(editor) });
    if (!check || check instanceof Refusal) yield editor.unchecked(check);
  }

  /**
   * A colour does not tell which way the board lies, but its printed relics do.
   * @param {Editor} editor @returns {Topic}
   */
  #orientation(editor) {
    const { orientations } = this.#box;
    const answers = Object.entries(orientations).map(([topLeft, { relics }]) =>
      button(
        [relicFigure(relics.c1), relics.c1],
        () => editor.answer("lie", (e) => (e.topLeft = topLeft)),
        {
          class: "upright",
        },
      ),
    );
    return {
      key: "lie",
      isOfTiles: true,
      summary: `The ${orientations[editor.entered.topLeft].relics.c1} is on c1`,
      question: () => ({
        words: "Which relic is on c1?",
        detail: "If your box has other relics, choose any.",
        picture: editor.laying.closeUp("c1"),
        answers,
        marks: { selected: "c1" },
      }),
    };
  }

  /** @param {Editor} editor @returns {Topic} */
  #whichBox(editor) {
    const { presets, words } = this.#box;
    const answers = Object.keys(presets).map((preset) =>
      button(words[preset], () => editor.answer("box", ({ rules }) => (rules.preset = preset))),
    );
    return {
      key: "box",
      summary: `The box is ${words[editor.entered.rules.preset]}`,
      question: () => ({
        words: "Which box do you have?",
        detail: "Only Labyrinth lets two pawns stop on one tile.",
        answers,
      }),
    };
  }

  /** @param {Editor} editor @returns {Topic} */
  #colours(editor) {
    const { order, teams } = editor.entered;
    /** @param {string} colour */
    const toggle = (colour) =>
      editor.change((entered) => {
        const others = order.filter((other) => other !== colour);
        entered.order = others.length < order.length ? others : [...order, colour];
        if (!entered.order.includes(entered.user ?? "")) entered.user = null;
        const stillHolds = (/** @type {string} */ key) =>
          !/^(next|levels|cards)/.test(key) && (key !== "user" || entered.user);
        entered.answered = entered.answered.filter(stillHolds);
      });
    const pressed = (/** @type {string} */ c) => ({ "aria-pressed": String(order.includes(c)) });
    const pairUp = (/** @type {boolean} */ isOn) => editor.change((e) => (e.teams = isOn));
    return {
      key: "colours",
      summary: `Playing: ${order.join(", ")}`,
      question: () => ({
        words: "Which colours play?",
        answers: [
          pawnButtons(this.#box.colours[4], toggle, pressed),
          order.length > 0 && editor.done("colours"),
          order.length === 4 && checkbox("Two teams", teams, pairUp),
        ],
      }),
    };
  }

  /** @param {Editor} editor @returns {Topic} */
  #user(editor) {
    const { order, user } = editor.entered;
    const answers = pawnButtons(order, (colour) => editor.answer("user", (e) => (e.user = colour)));
    const words = "Which colour is yours?";
    return { key: "user", summary: `You are ${user}`, question: () => ({ words, answers }) };
  }

  /** @param {Editor} editor @param {string} colour @returns {Topic} */
  #home(editor, colour) {
    const key = `home ${colour}`;
    const { home } = editor.entered.seats[colour];
    /** @param {string} corner */
    const put = (corner) => {
      if (!CORNERS.includes(corner)) return showError("a home is one of the four corners");
      editor.answer(key, (entered) => {
        for (const [other, seat] of Object.entries(entered.seats)) {
          if (other === colour || seat.home !== corner) continue;
          seat.home = null;
          entered.answered = entered.answered.filter((key) => key !== `home ${other}`);
        }
        entered.seats[colour].home = corner;
      });
    };
    return {
      key,
      summary: `The home of ${colour} is ${home}`,
      question: () => ({
        picture: plainPawn(colour),
        words: ["Tap the corner that is the home of ", html("strong", {}, colour), "."],
        answers: home && button(`${home} is right`, () => put(home)),
        onSquare: put,
        marks: home ? { selected: home } : { choices: CORNERS },
      }),
    };
  }

  /** @param {Editor} editor @returns {Topic} */
  #hasBegun(editor) {
    /** @param {string} label @param {boolean} hasBegun */
    const choice = (label, hasBegun) =>
      button(label, () => editor.answer("begun", (entered) => (entered.hasBegun = hasBegun)));
    return {
      key: "begun",
      summary: editor.entered.hasBegun ? "The game has begun" : "Nobody has moved yet",
      question: () => ({
        words: "Has anybody moved yet?",
        answers: [choice("Yes", true), choice("Not yet", false)],
      }),
    };
  }

  /** @param {Editor} editor @param {number} seat in the order of play @returns {Topic} */
  #whoIsNext(editor, seat) {
    const { order } = editor.entered;
    const key = `next ${seat}`;
    const [known, rest] = [order.slice(0, seat), order.slice(seat)];
    /** @param {string} colour */
    const choose = (colour) =>
      editor.answer(key, (entered) => {
        entered.order = [...known, colour, ...rest.filter((other) => other !== colour)];
        const isLater = (/** @type {string} */ other) => other.startsWith("next") && other > key;
        entered.answered = entered.answered.filter((other) => !isLater(other));
      });
    return {
      key,
      summary: seat === 0 && `Order of play: ${order.join(", ")}`,
      question: () => ({
        words: seat ? `Who plays after ${order[seat - 1]}?` : "Whose turn is it?",
        answers: pawnButtons(rest, choose),
      }),
    };
  }

  /** @param {Editor} editor @returns {Topic} */
  #levels(editor) {
    const players = this.#players(editor.entered);
    const choices = players.map(({ colour, name, level }) =>
      html(
        "div",
        { class: "seat" },
        plainPawn(colour),
        levelChoice(this.#box, name, level, (level) =>
          editor.change(({ seats }) => (seats[colour].level = level)),
        ),
      ),
    );
    const said = players.map(({ name, level }) => `${name} ${level || "not said"}`);
    return {
      key: "levels",
      summary: `Levels: ${said.join(", ")}`,
      question: () => ({
        words: "How well does each person play?",
        answers: [html("div", { class: "each pairs" }, choices), editor.done("levels")],
      }),
    };
  }

  /** @param {Editor} editor @returns {Pick<Asked, "detail" | "answers">} */
  #aboutTheCards(editor) {
    const { entered, visit, draft } = editor;
    const holders = this.#holders(entered);
    if (entered.hasBegun && holders.length === 1) {
      const count = (/** @type {string} */ text) => draft.amend((e) => (e.slides = text));
      const hints = { inputmode: "numeric", placeholder: "Slides so far", size: 12 };
      return { answers: textBox("Slides so far", entered.slides, count, hints) };
    }
    if (entered.hasBegun || holders.length < entered.order.length) return {};
    if (String(this.#handicap?.cards) === String(holders.map(({ left }) => left))) {
      return { detail: this.#handicap?.words };
    }
    /** @param {Handicap} handicap */
    const take = (handicap) => {
      this.#handicap = handicap;
      editor.change(({ seats }) =>
        holders.forEach(({ colour }, seat) => (seats[colour].left = handicap.cards[seat])),
      );
    };
    const levels = holders.map(({ level }) => level);
    return { answers: handicapOffer(levels, rulesText(entered.rules), visit.signal, take) };
  }

  /** What nobody has to answer: names, and the rarer rules. @param {Editor} editor */
  extras(editor) {
    const { entered, draft } = editor;
    const names = entered.order.map((colour) => {
      const name = (/** @type {string} */ text) =>
        draft.amend((e) => (e.seats[colour].name = text));
      const hints = { placeholder: colour, maxlength: 40 };
      return field(
        `Name of ${colour}`,
        textBox(`Name of ${colour}`, entered.seats[colour].name, name, hints),
      );
    });
    const rules = ruleSwitches(this.#box, entered.rules, (rule, isOn) =>
      draft.amend(({ rules }) => (rules.switches[rule] = isOn)),
    );
    return html(
      "section",
      { class: "card form" },
      html("div", { class: "each pairs" }, names),
      rules,
    );
  }

  /** The draft, with the keys of a position file. @param {Editor} editor */
  #position({ tiles, entered }) {
    const { order, user, places, hasBegun } = entered;
    const [players, holders] = [this.#players(entered), this.#holders(entered)];
    const hasTeams = holders.length < players.length;
    const usersSide = Math.max(0, order.indexOf(user ?? "")) % holders.length;
    const hands = holders.map(({ left }, side) => {
      const cards = side === usersSide && places.goal && left ? [places.goal] : [];
      return { cards, hidden_cards: left - cards.length };
    });
    const partners = (/** @type {number} */ side) => [players[side].name, players[side + 2].name];
    return {
      rules: rulesText(entered.rules),
      board: rowsOf(tiles),
      spare: tiles.spare,
      top_left: entered.topLeft,
      players: players.map(({ name, colour, home, at, level }, seat) => ({
        name,
        ...(name !== colour && { colour }),
        home,
        at,
        ...(level && { level }),
        ...(!hasTeams && hands[seat]),
      })),
      teams: hasTeams ? hands.map((hand, side) => ({ players: partners(side), ...hand })) : null,
      ...(hasBegun && {
        last_slide: entered.lastSlide ?? "unknown",
        slides_made: (players.length === 1 && entered.slides) || "unknown",
      }),
    };
  }

  /** @param {Editor} editor */
  async finish(editor) {
    await startGame({ do: "build", position: this.#position(editor) }, editor.visit.signal);
  }
}
