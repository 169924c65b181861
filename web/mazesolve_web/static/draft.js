// A real board while it is being entered, or brought up to date.

import { SQUARES } from "./board.js";

export class Draft {
  /** @type {Record<string, string>} */
  tiles;
  /** @type {Set<string>} tiles that a photo left in doubt */
  doubtful = new Set();
  topLeft = "red";
  /** @type {Seat[]} in turn order */
  seats = [];
  mover = "red";
  /** @type {string | null} */
  lastSlide = null;
  /** @type {Goal[]} the cards that can be seen */
  goals = [];
  teams = false;
  /** @type {Game | null} the game that is being caught up with */
  game = null;

  /** @param {Box} box */
  constructor(box) {
    this.box = box;
    this.tiles = { ...box.fixed };
    this.loosePlaces = [...SQUARES.filter((square) => !(square in box.fixed)), "spare"];
    this.seatColours(box.colours[2]);
    this.goals = [{ colour: "red", card: "", relic: "", place: null }];
  }

  /** @param {Game} game */
  resume(game) {
    const { pawns, tiles } = game.scene;
    this.game = game;
    this.tiles = { ...tiles };
    this.seats = pawns.map((pawn, seat) => ({ ...pawn, left: game.players[seat].left }));
    this.teams = game.players[0].team !== null;
    this.mover = pawns[game.to_move].colour;
    this.goals = this.holders.flatMap(({ colour }, seat) =>
      game.players[seat].cards.map((card) => ({ ...card, colour })),
    );
  }

  /** @param {Reading} reading */
  adopt({ tiles, doubtful, top_left: topLeft, players, pawns }) {
    this.tiles = { ...tiles, ...this.box.fixed };
    this.doubtful = new Set(doubtful.filter((place) => this.loosePlaces.includes(place)));
    if (!this.game) {
      this.topLeft = topLeft ?? this.topLeft;
      this.seatColours(players);
    }
    for (const seat of this.seats) {
      seat.isSeen = seat.colour in pawns;
      seat.at = pawns[seat.colour] ?? seat.at;
    }
  }

  /** The quarter turns that make a photo lie as its game does. @param {Reading} reading */
  turnsFor({ top_left: seen }) {
    const clockwise = this.box.colours[4];
    if (!this.game || !seen) return 0;
    return (clockwise.indexOf(seen) - clockwise.indexOf(this.game.top_left) + 4) % 4;
  }

  get layout() {
    return this.box.layouts[this.topLeft];
  }

  /** The seats that hold cards: one of each team. */
  get holders() {
    return this.teams ? this.seats.slice(0, 2) : this.seats;
  }

  /** Let these colours play. Those who played already keep their name and square. @param {string[]} colours */
  seatColours(colours) {
    this.teams &&= colours.length === 4;
    const left = this.box.hand_sizes[this.teams ? 2 : colours.length];
    this.seats = this.box.colours[4]
      .filter((colour) => colours.includes(colour))
      .map((colour) => {
        const old = this.seats.find((seat) => seat.colour === colour);
        const home = this.layout.homes[colour];
        const at = old && (old.isSeen || old.at !== old.home) ? old.at : home;
        return { ...old, colour, name: old?.name ?? colour, home, at, left };
      });
    if (!colours.includes(this.mover)) this.mover = this.seats[0].colour;
    for (const goal of this.goals) if (!colours.includes(goal.colour)) goal.colour = this.mover;
  }

  /** The next place to ask about, from `place` on and round again. @param {string} place */
  openAfter(place) {
    const start = this.loosePlaces.indexOf(place) + 1;
    const round = [...this.loosePlaces.slice(start), ...this.loosePlaces.slice(0, start)];
    return round.find((next) => !this.tiles[next] || this.doubtful.has(next));
  }

  /** @param {Shape} shape */
  leftOf({ count, tiles }) {
    return count - this.loosePlaces.filter((place) => tiles.includes(this.tiles[place])).length;
  }

  /** @param {boolean} withPawns @returns {Scene} */
  scene(withPawns) {
    const placed = this.goals.filter(({ place }) => withPawns && place);
    const pointedAt = Object.fromEntries(placed.map(({ place, relic }) => [place, relic]));
    const relics = Object.entries(this.game?.scene.relics ?? this.layout.relics);
    const fixed = Object.fromEntries(relics.filter(([place]) => place in this.box.fixed));
    const pawns = this.seats.map((seat) => ({
      ...seat,
      initial: ([...seat.name][0] ?? "?").toUpperCase(),
      goals: placed.filter(({ colour }) => colour === seat.colour).map(({ place }) => `${place}`),
    }));
    // Until the colour of a corner is known, the board may lie any way round.
    if (!withPawns)
      return { tiles: this.tiles, relics: this.game ? fixed : {}, taken: [], pawns: [] };
    return { tiles: this.tiles, relics: { ...pointedAt, ...fixed }, taken: [], pawns };
  }

  /** With the keys of a position file. @param {string} rules */
  position(rules) {
    const hands = this.holders.map(({ left }, side) => {
      const partners = this.seats.filter((_, seat) => seat % this.holders.length === side);
      const own = this.goals.filter((g) => g.place && partners.some((p) => p.colour === g.colour));
      const cards = own.map(({ place }) => place).slice(0, left);
      const team = this.teams && { players: partners.map(({ name }) => name) };
      return { ...team, cards, hidden_cards: left - cards.length };
    });
    const rows = [0, 1, 2, 3, 4, 5, 6].map((row) => SQUARES.slice(7 * row, 7 * row + 7));
    return {
      rules,
      board: rows.map((row) => row.map((square) => this.tiles[square]).join(" ")),
      spare: this.tiles.spare,
      last_slide: this.lastSlide,
      top_left: this.topLeft,
      players: this.seats.map(({ name, home, at }, n) => ({
        name,
        home,
        at,
        ...(!this.teams && hands[n]),
      })),
      teams: this.teams ? hands : null,
      to_move: this.#moverName(),
    };
  }

  /** What catching up sends. */
  table() {
    return {
      tiles: this.tiles,
      pawns: Object.fromEntries(this.seats.map(({ name, at }) => [name, at])),
      cards_left: Object.fromEntries(this.holders.map(({ name, left }) => [name, left])),
      places: Object.fromEntries(this.goals.map(({ card, place }) => [card, place])),
      to_move: this.#moverName(),
      last_slide: this.lastSlide,
    };
  }

  #moverName() {
    return this.seats.find(({ colour }) => colour === this.mover)?.name;
  }
}
