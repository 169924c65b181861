// The form for a fresh deal, and the choice of rules that entering a board shares with it.

import { request, startGame } from "./api.js";
import { plainPawn } from "./art.js";
import { button, checkbox, field, fill, header, html, icon, segments, select } from "./dom.js";

/** @type {Record<string, string>} */
const WORDS = {
  "maze-puzzle": "Maze Puzzle",
  labyrinth: "Labyrinth",
  share_tiles: "Pawns may share any tile",
  free_order: "Collect the cards in any order",
  return_home: "Get home after the last card",
  allow_reverse: "A push may be undone at once",
  walk_past: "Collect by walking past",
};
/** @type {[string, string][]} */
const MODES = [
  ["1", "Solo"],
  ["2", "Two"],
  ["3", "Three"],
  ["4", "Four"],
  ["teams", "Teams"],
];

export class RuleChoice {
  /** @param {Box} box */
  constructor(box) {
    this.presets = box.presets;
    this.preset = Object.keys(box.presets)[0];
    this.switches = { ...box.presets[this.preset] };
  }

  /** As for `--rules`. */
  toString() {
    return [this.preset, ...Object.entries(this.switches).map((pair) => pair.join("="))].join(",");
  }

  /** @param {() => void} redraw */
  presetField(redraw) {
    /** @type {[string, string][]} */
    const choices = Object.keys(this.presets).map((name) => [name, WORDS[name] ?? name]);
    const control = segments("Rules", choices, this.preset, (preset) => {
      [this.preset, this.switches] = [preset, { ...this.presets[preset] }];
      redraw();
    });
    return field("Rules", control);
  }

  switchFields() {
    return Object.entries(this.switches).map(([name, isOn]) =>
      checkbox(WORDS[name] ?? name, isOn, (value) => (this.switches[name] = value)),
    );
  }
}

/** "level3" as "Level 3". @param {string} bot */
export function botName(bot) {
  return bot[0].toUpperCase() + bot.slice(1).replace(/\d+/, " $&");
}

/** @param {Visit} visit */
export async function dealScreen({ root, signal }) {
  /** @type {Lobby} */
  const { box } = await request("games", signal);
  const levels = box.bots.filter((bot) => bot.startsWith("level"));
  const bots = [...levels, ...box.bots.filter((bot) => !levels.includes(bot))];
  /** @type {[string, string][]} */
  const whoPlays = [["human", "A person"]];
  for (const bot of bots)
    whoPlays.push([bot, `${botName(bot)}${levels.includes(bot) ? "" : " bot"}`]);

  let mode = "2";
  const seats = ["human", bots[2], bots[2], bots[2]];
  const rules = new RuleChoice(box);
  const cards = html("input", { name: "cards", "aria-label": "Cards each" });
  const seed = html("input", { type: "number", min: 0, placeholder: "any", "aria-label": "Seed" });
  const mix = html("input", {
    value: box.shapes.map((s) => s.count).join("/"),
    "aria-label": "Mix",
  });
  const more = html("details");
  const form = html("div", { class: "card form" });
  const colours = () => box.colours[mode === "teams" ? "4" : mode];

  const deal = () =>
    startGame(
      {
        do: "deal",
        players: colours().length,
        teams: mode === "teams",
        bots: colours().map((colour, seat) => `${colour}=${seats[seat]}`),
        rules: String(rules),
        cards: cards.value.trim() || null,
        seed: seed.value ? Number(seed.value) : null,
        mix: mix.value,
      },
      signal,
    );

  /** @param {string} colour @param {number} seat */
  const seatRow = (colour, seat) =>
    html(
      "div",
      { class: "seat" },
      plainPawn(colour),
      html("strong", {}, colour, mode === "teams" && html("small", {}, `team ${(seat % 2) + 1}`)),
      select(`Who plays ${colour}`, whoPlays, seats[seat], (who) => (seats[seat] = who)),
    );

  function draw() {
    cards.placeholder = String(box.hand_sizes[mode === "teams" ? "2" : mode]);
    const modes = segments("Players", MODES, mode, (chosen) => {
      mode = chosen;
      draw();
    });
    fill(
      form,
      field("Players", modes),
      colours().map(seatRow),
      field("Cards each", cards),
      rules.presetField(draw),
      more,
      button([icon("play"), "Deal"], deal, { class: "primary" }),
    );
    const extras = [field("Straights/corners/Ts", mix), field("Seed", seed)];
    fill(more, html("summary", {}, "More choices"), rules.switchFields(), extras);
  }

  draw();
  fill(root, header("A new game", "#games"), html("main", { class: "narrow" }, form));
}
