// The form for a fresh deal. It starts from the choices of the last one.

import { lobbyWithoutGames, startGame } from "./api.js";
import { plainPawn } from "./art.js";
import { PRIMARY, button, field, fill, header, html, icon } from "./dom.js";
import { segments, select, textBox } from "./dom.js";
import { Kept } from "./kept.js";
import { clearError } from "./notices.js";
import { botName, cardCount, handicapOffer, levelChoice } from "./people.js";
import { ruleSwitches, rulesText } from "./people.js";
import { tutorSwitch } from "./tutor.js";

/** @type {[string, string][]} */
const MODES = [
  ["1", "Solo"],
  ["2", "Two"],
  ["3", "Three"],
  ["4", "Four"],
  ["teams", "Teams"],
];
const PERSON = "human";

/** @param {Visit} visit */
export async function dealScreen({ root, signal }) {
  const { box, last_deal: last } = await lobbyWithoutGames(signal);
  const form = new DealForm(box, last, signal);
  form.draw();
  fill(root, header("A new game", "#games"), html("main", { class: "narrow" }, form.element));
}

class DealForm {
  element = html("div", { class: "card form" });
  #more = html("details");
  /** @type {Kept<DealChoices>} */
  #kept = new Kept("deal");
  #seed = "";
  /** The chances in words, once “Even the chances” has set the hands. */
  #evened = "";
  #box;
  #choices;
  #signal;

  /** @param {Box} box @param {DealChoices | null} last @param {AbortSignal} signal */
  constructor(box, last, signal) {
    this.#box = box;
    this.#signal = signal;
    this.#choices = { ...usualChoices(box), ...last, ...this.#kept.value };
    this.element.addEventListener("input", () => (this.#kept.value = this.#choices));
  }

  get #colours() {
    const { mode } = this.#choices;
    return this.#box.colours[mode === "teams" ? "4" : mode];
  }

  /** The cards of each player, or of each team. */
  get #hands() {
    const { mode, seats } = this.#choices;
    const holders = this.#colours.slice(0, mode === "teams" ? 2 : 4);
    return holders.map((colour) => seats[colour].cards ?? this.#box.hand_sizes[holders.length]);
  }

  /** @param {() => unknown} change */
  #change(change) {
    this.#evened = "";
    change();
    this.#kept.value = this.#choices;
    clearError();
    this.draw();
  }

  async #deal() {
    const choices = this.#choices;
    const { seats } = choices;
    const people = this.#colours.filter((colour) => seats[colour].who === PERSON);
    /** @param {"name" | "level"} fact */
    const said = (fact) =>
      Object.fromEntries(people.filter((c) => seats[c][fact]).map((c) => [c, seats[c][fact]]));
    if (!/^\d{0,15}$/.test(this.#seed)) throw new Error("a seed is a whole number, such as 7");
    const wish = {
      do: "deal",
      players: this.#colours.length,
      teams: choices.mode === "teams",
      bots: this.#colours.map((colour) => `${colour}=${seats[colour].who}`),
      names: said("name"),
      levels: said("level"),
      rules: rulesText(choices.rules),
      cards: this.#hands.join("/"),
      seed: this.#seed ? Number(this.#seed) : null,
      mix: choices.mix,
      layout: choices.layout,
      choices,
    };
    if (await startGame(wish, this.#signal)) this.#kept.value = null;
  }

  draw() {
    const [box, choices] = [this.#box, this.#choices];
    /** @type {[string, string][]} */
    const presets = Object.keys(box.presets).map((name) => [name, box.words[name]]);
    const modes = segments("Players", MODES, choices.mode, (mode) =>
      this.#change(() => (choices.mode = mode)),
    );
    const boxes = segments("Rules", presets, choices.rules.preset, (preset) =>
      this.#change(() => (choices.rules.preset = preset)),
    );
    fill(
      this.element,
      field("Players", modes),
      this.#colours.map((colour, seat) => this.#seat(colour, seat)),
      this.#handicap(),
      field("Rules", boxes),
      tutorSwitch(),
      this.#more,
      button([icon("play"), "Deal"], () => this.#deal(), PRIMARY),
    );
    const mix = textBox("Mix", choices.mix, (text) => (choices.mix = text));
    const layout = textBox("Layout", choices.layout, (text) => (choices.layout = text));
    const seed = textBox("Seed", this.#seed, (text) => (this.#seed = text), {
      inputmode: "numeric",
      placeholder: "any",
    });
    fill(
      this.#more,
      html("summary", {}, "More choices"),
      ruleSwitches(box, choices.rules, (rule, isOn) =>
        this.#change(() => (choices.rules.switches[rule] = isOn)),
      ),
      field("Mix: straights/corners/Ts, and optionally /crossings/dead ends", mix),
      field("Layout: the keys of the fixed tiles, row by row", layout),
      field("Seed", seed),
    );
  }

  /** @param {string} colour @param {number} seat */
  #seat(colour, seat) {
    const [box, chosen] = [this.#box, this.#choices.seats[colour]];
    const hands = this.#hands;
    const levels = box.bots.filter((bot) => bot.startsWith("level"));
    const others = box.bots.filter((bot) => !levels.includes(bot));
    /** @type {[string, string][]} */
    const players = [
      [PERSON, "A person"],
      ...levels.map((bot) => /** @type {[string, string]} */ ([bot, botName(bot)])),
      ...others.map((bot) => /** @type {[string, string]} */ ([bot, `${botName(bot)} bot`])),
    ];
    const who = select(`Who plays ${colour}`, players, chosen.who, (who) =>
      this.#change(() => (chosen.who = who)),
    );
    const cards =
      seat < hands.length
        ? cardCount(colour, hands[seat], (count) => this.#change(() => (chosen.cards = count)), 1)
        : html("small", {}, `with ${this.#colours[seat - 2]}`);
    const name = textBox(`Name of ${colour}`, chosen.name, (text) => (chosen.name = text), {
      placeholder: colour,
      maxlength: 40,
    });
    const level = levelChoice(box, colour, chosen.level, (level) =>
      this.#change(() => (chosen.level = level)),
    );
    const person = chosen.who === PERSON && [
      field("Name", name),
      this.#colours.length > 1 && field("Plays like", level),
    ];
    const facts = html("div", { class: "facts" }, who, cards, person);
    return html("div", { class: "seat whole" }, plainPawn(colour), facts);
  }

  #handicap() {
    const { mode, seats, rules } = this.#choices;
    if (this.#evened) return html("p", { role: "status" }, this.#evened);
    const levels = this.#colours.map((colour) => {
      const { who, level } = seats[colour];
      const named = who === PERSON ? level : who.replace("level", "");
      return named in this.#box.levels ? named : "";
    });
    /** @param {Handicap} handicap */
    const take = ({ cards, words }) =>
      this.#change(() => {
        this.#colours.forEach((colour, seat) => (seats[colour].cards = cards[seat]));
        this.#evened = words;
      });
    const offer = mode !== "teams" && handicapOffer(levels, rulesText(rules), this.#signal, take);
    const why = "The players are not equally strong. Fewer cards would help the weaker.";
    return offer && [html("small", {}, why), offer];
  }
}

/** @param {Box} box @returns {DealChoices} */
function usualChoices(box) {
  const seats = box.colours[4].map((colour, seat) => [
    colour,
    { who: seat ? "level3" : PERSON, name: "", level: "", cards: null },
  ]);
  return {
    mode: "2",
    seats: Object.fromEntries(seats),
    rules: { preset: Object.keys(box.presets)[0], switches: {} },
    mix: box.mix,
    layout: box.layout,
  };
}
