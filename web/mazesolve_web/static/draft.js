// What has been entered of a real table. Every step of it can be undone, and outlives a reload.

import { SQUARES, turnedPlace } from "./board.js";
import { Kept, discardPhoto } from "./kept.js";

const MOST_STEPS = 300;
const SIDES = "NESW";

export class Draft {
  /** @type {Kept<{steps: Entered[], at: number}>} */
  #kept;
  #steps;
  #at;
  #box;

  /** @param {string} name @param {Box} box */
  constructor(name, box) {
    this.#box = box;
    this.#kept = new Kept(`draft ${name}`, localStorage);
    const { steps, at } = this.#kept.value ?? { steps: [blank(box)], at: 0 };
    this.#steps = steps;
    this.#at = at;
  }

  get entered() {
    return this.#steps[this.#at];
  }

  get mayUndo() {
    return this.#at > 0;
  }

  get mayRedo() {
    return this.#at < this.#steps.length - 1;
  }

  /**
   * Make a change as a step of its own, which can be undone.
   * @param {(entered: Entered) => unknown} change
   */
  change(change) {
    const next = structuredClone(this.entered);
    change(next);
    this.#steps = [...this.#steps.slice(0, this.#at + 1), next].slice(-MOST_STEPS);
    this.#at = this.#steps.length - 1;
    this.#keep();
  }

  /**
   * Make a change within the present step, such as one typed letter.
   * @param {(entered: Entered) => unknown} change
   */
  amend(change) {
    change(this.entered);
    this.#keep();
  }

  /** @param {-1 | 1} direction -1 undoes, and 1 redoes */
  travel(direction) {
    if (direction < 0 ? this.mayUndo : this.mayRedo) this.#at += direction;
    this.#keep();
  }

  clear() {
    this.change((entered) => Object.assign(entered, blank(this.#box)));
  }

  /** Forget the draft and its photos, once it has been saved to a file. */
  discard() {
    this.#kept.value = null;
    const ids = new Set(this.#steps.flatMap(({ photo }) => photo?.id ?? []));
    for (const id of ids) discardPhoto(id);
  }

  #keep() {
    this.#kept.value = { steps: this.#steps, at: this.#at };
  }
}

/** @param {Box} box @returns {Entered} */
function blank(box) {
  const seat = () => ({ name: "", home: null, at: null, left: null, level: "" });
  return {
    answered: [],
    read: {},
    laid: {},
    doubtful: [],
    photo: null,
    seats: Object.fromEntries(box.colours[4].map((colour) => [colour, seat()])),
    order: box.colours[2],
    lastSlide: null,
    places: {},
    topLeft: box.colours[4][0],
    rules: { preset: Object.keys(box.presets)[0], switches: {} },
    user: null,
    teams: false,
    hasBegun: false,
    slides: "",
    outline: null,
    isSent: false,
    missed: null,
    mover: null,
    finisher: null,
    collected: {},
  };
}

/**
 * Turn the board clockwise by a quarter, with all that is on it.
 * @param {Entered} entered @param {Box} box
 */
export function turn(entered, box) {
  /** @param {string | null} place */
  const turned = (place) => place && turnedPlace(place);
  entered.read = turnedTiles(entered.read);
  entered.laid = turnedTiles(entered.laid);
  entered.doubtful = entered.doubtful.map(turnedPlace);
  entered.lastSlide = turned(entered.lastSlide);
  for (const seat of Object.values(entered.seats)) {
    [seat.home, seat.at] = [turned(seat.home), turned(seat.at)];
  }
  for (const [card, place] of Object.entries(entered.places)) {
    entered.places[card] = turnedPlace(place);
  }
  const relic = box.orientations[entered.topLeft].relics.c1;
  const fits = (/** @type {string} */ topLeft) =>
    box.orientations[topLeft].relics[turnedPlace("c1")] === relic;
  entered.topLeft = Object.keys(box.orientations).find(fits) ?? "";
  const { photo } = entered;
  if (photo) {
    photo.quarters += 1;
    photo.corners = [photo.corners[3], ...photo.corners.slice(0, 3)];
  }
}

/** @param {Record<string, string>} tiles */
function turnedTiles(tiles) {
  /** A side is open now if the one before it was. @param {string} openings */
  const turned = (openings) =>
    [...SIDES].filter((_, n) => openings.includes(SIDES[(n + 3) % 4])).join("");
  const pairs = Object.entries(tiles).map(([place, tile]) => [turnedPlace(place), turned(tile)]);
  return Object.fromEntries(pairs);
}

/** The rows of tiles, as a position file has them. @param {Record<string, string>} tiles */
export function rowsOf(tiles) {
  const rows = [0, 1, 2, 3, 4, 5, 6].map((row) => SQUARES.slice(7 * row, 7 * row + 7));
  return rows.map((row) => row.map((square) => tiles[square]).join(" "));
}
