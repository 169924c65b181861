// The second step of entering a board: who plays, where the pawns stand, and the goal.

import { plainPawn } from "./art.js";
import { RuleChoice } from "./deal.js";
import { button, checkbox, counted, field, html, select } from "./dom.js";
import { complain } from "./notices.js";

export class SeatsStep {
  /** @type {Seat | Goal | undefined} what the next tap on the board places */
  placing;
  #draft;
  #redraw;
  #more = html("details");

  /** @param {import("./draft.js").Draft} draft @param {() => void} redraw */
  constructor(draft, redraw) {
    this.#draft = draft;
    this.#redraw = redraw;
    this.rules = new RuleChoice(draft.box);
  }

  begin() {
    this.placing = this.#nextAfter(undefined);
  }

  /** A pawn that a photo showed is not asked for. @param {Seat | Goal | undefined} placed */
  #nextAfter(placed) {
    const order = [...this.#draft.seats, ...this.#draft.goals];
    const rest = order.slice(placed ? order.indexOf(placed) + 1 : 0);
    return rest.find((thing) => "place" in thing || !thing.isSeen);
  }

  /** @param {string} place */
  tap(place) {
    const { placing } = this;
    if (!placing) return complain("choose a pawn or the goal first, then tap its square");
    if ("place" in placing) placing.place = place;
    else placing.at = place;
    this.placing = this.#nextAfter(placing);
  }

  prompt() {
    const { placing } = this;
    if (!placing) return "If a tile was pushed in last turn, tap its arrow.";
    if (!("place" in placing)) return `Tap the square where ${placing.name} stands.`;
    if (!this.#draft.game) return "Tap the tile with the relic on your card.";
    return `Tap where the ${placing.relic || `goal of ${placing.colour}`} is now.`;
  }

  content() {
    const draft = this.#draft;
    /** @type {[string, string][]} */
    const players = draft.seats.map(({ colour, name }) => [colour, name]);
    const mover = select(
      "To move",
      players,
      draft.mover,
      this.#doing((who) => (draft.mover = who)),
    );
    const lastPush = html("span", { class: "value" }, draft.lastSlide ?? "tap its arrow");
    return [
      !draft.game && this.#whoPlays(),
      draft.seats.map((seat) => this.#seatRow(seat)),
      draft.goals.map((goal) => this.#goalRow(goal, players)),
      html("div", { class: "halves" }, field("To move", mover), field("Last push", lastPush)),
      !draft.game && this.#rulesFields(),
    ];
  }

  /** @template Value @param {(value: Value) => unknown} change @returns {(value: Value) => void} */
  #doing(change) {
    return (value) => {
      change(value);
      this.#redraw();
    };
  }

  /** @param {string[]} colours */
  #reseat(colours) {
    if (colours.length) this.#draft.seatColours(colours);
    this.begin();
  }

  #whoPlays() {
    const draft = this.#draft;
    const all = draft.box.colours[4];
    const playing = draft.seats.map(({ colour }) => colour);
    const toggles = all.map((colour) => {
      const isIn = playing.includes(colour);
      const others = playing.filter((other) => other !== colour);
      const toggle = this.#doing(() => this.#reseat(isIn ? others : [...others, colour]));
      return button(plainPawn(colour), () => toggle(null), {
        name: colour,
        "aria-label": `${colour} plays`,
        "aria-pressed": String(isIn),
      });
    });
    const turnBoard = this.#doing((/** @type {string} */ colour) => {
      draft.topLeft = colour;
      this.#reseat(playing);
    });
    const corner = select(
      "Top left corner",
      all.map((c) => [c, c]),
      draft.topLeft,
      turnBoard,
    );
    const pairUp = this.#doing((/** @type {boolean} */ teams) => {
      draft.teams = teams;
      this.#reseat(playing);
    });
    return [
      html(
        "div",
        { class: "halves" },
        field("Who plays", html("div", { class: "segments colours" }, toggles)),
        field("Top left corner", corner),
      ),
      playing.length === 4 && checkbox("Two teams", draft.teams, pairUp),
    ];
  }

  /** @param {Seat | Goal} thing @param {Child} label @param {string} name */
  #placer(thing, label, name) {
    const choose = this.#doing(() => (this.placing = thing));
    const pressed = String(this.placing === thing);
    return button(label, () => choose(null), {
      class: "placer",
      name,
      "aria-label": name,
      "aria-pressed": pressed,
    });
  }

  /** @param {Seat} seat */
  #seatRow(seat) {
    const { colour } = seat;
    const name = html("input", {
      value: seat.name,
      maxlength: 40,
      "aria-label": `Name of ${colour}`,
    });
    name.addEventListener("input", () => (seat.name = name.value.trim() || colour));
    name.readOnly = this.#draft.game !== null;
    /** @type {[string, string][]} */
    const counts = Array.from({ length: 25 }, (_, n) => [`${n}`, counted(n, "card")]);
    const cards = select(
      `Cards of ${colour}`,
      counts,
      `${seat.left}`,
      (n) => (seat.left = Number(n)),
    );
    const placer = this.#placer(seat, [plainPawn(colour), seat.at], `Place ${colour}`);
    return html(
      "div",
      { class: "seat" },
      placer,
      name,
      this.#draft.holders.includes(seat) && cards,
    );
  }

  /** @param {Goal} goal @param {[string, string][]} players */
  #goalRow(goal, players) {
    const placer = this.#placer(
      goal,
      `Goal ${goal.place ?? "?"}`,
      `Place the goal ${goal.card}`.trim(),
    );
    const onSpare = this.#doing(() => {
      this.placing = goal;
      this.tap("spare");
    });
    const whose = this.#draft.game
      ? html("span", { class: "value" }, goal.relic || `of ${goal.colour}`)
      : select(
          "Whose goal",
          players,
          goal.colour,
          this.#doing((colour) => (goal.colour = colour)),
        );
    return html(
      "div",
      { class: "seat" },
      placer,
      whose,
      button("On the spare", () => onSpare(null)),
    );
  }

  #rulesFields() {
    this.#more.replaceChildren(html("summary", {}, "More rules"), ...this.rules.switchFields());
    return [this.rules.presetField(this.#redraw), this.#more];
  }
}
