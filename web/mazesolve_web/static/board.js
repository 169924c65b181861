// The board. It knows where squares and arrows lie, and is told everything else.

import { corridor, figure, lookOf, openingsInWords, pawn, tile } from "./art.js";
import { fill, svg } from "./dom.js";

const LETTERS = "abcdefg";
export const SQUARES = [1, 2, 3, 4, 5, 6, 7].flatMap((row) => [...LETTERS].map((c) => c + row));
export const CORNERS = ["a1", "g1", "g7", "a7"]; // clockwise
const ARROWS = "b1 d1 f1 g2 g4 g6 f7 d7 b7 a6 a4 a2".split(" ");
/** @type {Record<string, Point>} */
export const KEY_STEPS = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
const RIM = 58;
const LEAST_PIXELS = 250;
const SLIDE_MILLISECONDS = 260;

/** The column and the row, from 0. @param {string} square @returns {Point} */
export function cellOf(square) {
  return [LETTERS.indexOf(square[0]), Number(square[1]) - 1];
}

/** Where a square is once the board is turned clockwise by a quarter. @param {string} place */
export function turnedPlace(place) {
  if (place === "spare") return place;
  const [column, row] = cellOf(place);
  return LETTERS[6 - row] + (column + 1);
}

/** @param {string} square @returns {Point} */
function centre(square) {
  const [column, row] = cellOf(square);
  return [column * 100, row * 100];
}

/** The direction in which an arrow points. @param {string} arrow @returns {Point} */
function heading(arrow) {
  const [column, row] = cellOf(arrow);
  return [Number(column === 0) - Number(column === 6), Number(row === 0) - Number(row === 6)];
}

/** The row or column that an arrow pushes, starting at the arrow. @param {string} arrow */
function lane(arrow) {
  const axis = heading(arrow)[0] ? 1 : 0;
  const squares = SQUARES.filter((square) => square[axis] === arrow[axis]);
  return squares[0] === arrow ? squares : squares.reverse();
}

/** @param {Point} point @param {Child[]} children */
function at(point, ...children) {
  return svg("g", { transform: `translate(${point})` }, children);
}

/** @param {Element} element @param {Keyframe[]} frames @param {number} duration */
async function animate(element, frames, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden) return;
  await element.animate(frames, { duration, easing: "ease-in-out" }).finished.catch(() => {});
}

/** @param {number} x @param {number} y */
function shifted(x, y) {
  return { transform: `translate(${x}px, ${y}px)` };
}

export class Board {
  #tiles = new Map(SQUARES.map((square) => [square, svg("g")]));
  /** @type {Map<string, string>} what each square shows, so that only a change is drawn */
  #drawn = new Map();
  #arrows = new Map(ARROWS.map((arrow) => [arrow, arrowShape(arrow)]));
  #under = svg("g");
  #pawns = svg("g");
  #over = svg("g");
  /** @type {Map<string, SVGElement>} by "column,row"; an arrow lies outside the squares */
  #targets = new Map();

  /** @param {string} label @param {Taps} [taps] without them, the board is only a picture */
  constructor(label, taps) {
    const side = 700 + 2 * RIM;
    const corner = -50 - RIM;
    this.element = svg(
      "svg",
      {
        class: "board",
        viewBox: `${corner} ${corner} ${side} ${side}`,
        role: taps ? "application" : "img",
        "aria-label": label,
      },
      svg(
        "g",
        { "aria-hidden": "true" },
        svg("rect", { class: "frame", x: corner, y: corner, width: side, height: side, rx: 26 }),
        svg("rect", { class: "well", x: -54, y: -54, width: 708, height: 708, rx: 10 }),
        rulers(),
        [...this.#arrows.values()],
        [...this.#tiles].map(([square, slot]) => at(centre(square), slot)),
        this.#under,
        this.#pawns,
        this.#over,
      ),
      taps && this.#makeTargets(taps),
    );
  }

  /** @param {Scene} scene @param {Marks} marks */
  show(scene, marks = {}) {
    for (const [square, slot] of this.#tiles) {
      const look = lookOf(scene, square);
      const key = JSON.stringify(look);
      if (this.#drawn.get(square) !== key) fill(slot, tile(look));
      this.#drawn.set(square, key);
      const light = marks.lit ? (marks.lit.includes(square) ? "lit" : "unlit") : "";
      const share = marks.heat && (marks.heat[square]?.share ?? null);
      slot.setAttribute("class", share === undefined ? light : share === null ? "unlit" : "heated");
      slot.style.setProperty("--heat", share == null ? null : heatColour(share));
      this.#target(cellOf(square), describe(scene, marks, square))?.setAttribute("class", light);
    }
    this.element.dataset.tiles = SQUARES.map((square) => scene.tiles[square] ?? "?").join(" ");
    for (const [arrow, shape] of this.#arrows) {
      const closed = marks.closed?.[arrow];
      const state = arrow === marks.arrow ? "chosen" : closed ? "closed" : marks.open ? "open" : "";
      shape.setAttribute("class", `arrow ${state}`);
      this.#target(arrowCell(arrow), `Push at ${arrow}${closed ? `, banned: ${closed}` : ""}`);
    }
    fill(this.#under, goals(scene, marks), route(scene, marks));
    fill(this.#pawns, pawns(scene, marks));
    fill(this.#over, frames(marks), figures(marks));
  }

  /** Draw a move: the board after its push, and the route of its walk. @param {Step} step */
  showStep({ middle, arrow, seat, route }) {
    this.show(middle, { arrow, mover: seat, route: { seat, squares: route } });
  }

  /**
   * Animate a push. The scene after it has to be on the board already.
   * @param {string} arrow @param {Scene} scene
   */
  async slide(arrow, scene) {
    const [dx, dy] = heading(arrow);
    const squares = lane(arrow);
    const arriving = [shifted(-100 * dx, -100 * dy), shifted(0, 0)];
    const riders = [...this.#pawns.children].filter((_, n) => squares.includes(scene.pawns[n].at));
    const leaving = tile(lookOf(scene, "spare"));
    const holder = at(centre(squares[6]), leaving);
    this.#over.prepend(holder);
    const moving = [...squares.map((s) => this.#tiles.get(s)), ...riders.map((r) => r.children[0])];
    await Promise.all([
      ...moving.map((element) => element && animate(element, arriving, SLIDE_MILLISECONDS)),
      animate(leaving, [{}, { ...shifted(100 * dx, 100 * dy), opacity: 0 }], SLIDE_MILLISECONDS),
      animate(this.#under, [{ opacity: 0 }, { opacity: 0 }, { opacity: 1 }], SLIDE_MILLISECONDS),
    ]);
    holder.remove();
  }

  /**
   * Animate a walk. The pawn has to be drawn at its end already.
   * @param {number} seat @param {string[]} squares
   */
  async walk(seat, squares) {
    if (squares.length < 2) return;
    const [endX, endY] = centre(squares[squares.length - 1]);
    const stops = squares.map(centre).map(([x, y]) => shifted(x - endX, y - endY));
    await animate(
      this.#pawns.children[seat].children[0],
      stops,
      Math.min(700, 90 * squares.length),
    );
  }

  /** Let a picture rise from a square. @param {string} square @param {Child} picture */
  celebrate(square, picture) {
    const rising = svg("g", {}, picture);
    const holder = at(centre(square), rising);
    this.element.append(holder);
    const frames = [{}, { transform: "translateY(-50px) scale(1.7)", offset: 0.6, opacity: 1 }];
    const gone = { transform: "translateY(-70px) scale(1.9)", opacity: 0 };
    animate(rising, [...frames, gone], 800).then(() => holder.remove());
  }

  /** Put the keyboard's cursor on a square. @param {string} square */
  moveCursor(square) {
    this.#moveCursorTo(cellOf(square));
  }

  /** @param {string} arrow */
  moveCursorToArrow(arrow) {
    this.#moveCursorTo(arrowCell(arrow));
  }

  /**
   * Shrink if a long question under the board would run off the screen.
   * @param {Element} question
   */
  makeRoomFor(question) {
    const { style } = this.element;
    style.removeProperty("max-width");
    const [own, other] = [this.element, question].map((part) => part.getBoundingClientRect());
    const excess = other.bottom + scrollY + 8 - innerHeight;
    const isBelow = other.top >= own.bottom;
    if (isBelow && excess > 0) style.maxWidth = `${Math.max(LEAST_PIXELS, own.width - excess)}px`;
  }

  /** Give the keyboard to the board, where its cursor was left. */
  focus() {
    const cursor = this.element.querySelector("[tabindex='0']");
    if (cursor instanceof SVGElement) cursor.focus({ preventScroll: true });
  }

  /** @param {Point} cell */
  #moveCursorTo(cell) {
    const hasFocus = this.element.contains(document.activeElement);
    for (const target of this.#targets.values()) target.setAttribute("tabindex", "-1");
    this.#target(cell)?.setAttribute("tabindex", "0");
    if (hasFocus) this.focus();
  }

  /** @param {Point} cell @param {string} [label] */
  #target(cell, label) {
    const target = this.#targets.get(String(cell));
    if (label) target?.setAttribute("aria-label", label);
    return target;
  }

  /** @param {Taps} taps */
  #makeTargets(taps) {
    for (const square of SQUARES) {
      this.#addTarget(cellOf(square), { "data-square": square }, () => taps.square(square));
    }
    for (const arrow of ARROWS) {
      this.#addTarget(arrowCell(arrow), { "data-arrow": arrow }, () => taps.arrow(arrow));
    }
    this.#target([1, -1])?.setAttribute("tabindex", "0");
    return svg("g", { class: "targets" }, [...this.#targets.values()]);
  }

  /** @param {Point} cell @param {Attributes} name @param {() => unknown} tap */
  #addTarget([column, row], name, tap) {
    /** An arrow's target is as deep as the rim, and wider than its lane. @param {number} index */
    const span = (index) => {
      if (index < 0 || index > 6) return [index < 0 ? -50 - RIM : 650, RIM];
      return "data-arrow" in name ? [index * 100 - 70, 140] : [index * 100 - 50, 100];
    };
    const [[x, width], [y, height]] = [span(column), span(row)];
    const box = { x, y, width, height, rx: 10 };
    const target = svg("rect", { ...box, ...name, role: "button", tabindex: -1, onclick: tap });
    target.addEventListener("keydown", (event) => {
      const step = KEY_STEPS[event.key];
      if (step) this.#step([column, row], step);
      else if (event.key === "Enter" || event.key === " ") click(target);
      else return;
      event.preventDefault();
    });
    this.#targets.set(String([column, row]), target);
  }

  /**
   * The board is one stop of the Tab key, and the cursor keys move in it.
   * @param {Point} from @param {Point} step
   */
  #step([column, row], [dx, dy]) {
    /** @type {Point[]} */
    const ahead = [1, 2].map((n) => [column + n * dx, row + n * dy]);
    const next = ahead.find((cell) => this.#target(cell));
    if (next) this.#moveCursorTo(next);
  }
}

/** @param {SVGElement} target */
function click(target) {
  target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
}

/** @param {string} arrow @returns {Point} */
function arrowCell(arrow) {
  const [[column, row], [dx, dy]] = [cellOf(arrow), heading(arrow)];
  return [column - dx, row - dy];
}

/** @param {string} arrow */
function arrowShape(arrow) {
  const [[x, y], [dx, dy]] = [centre(arrow), heading(arrow)];
  const degrees = (Math.atan2(dy, dx) * 180) / Math.PI;
  return svg(
    "g",
    { transform: `translate(${x - 81 * dx} ${y - 81 * dy})` },
    svg("path", { class: "head", d: "M-16-29 18 0-16 29z", transform: `rotate(${degrees})` }),
    svg("path", { class: "ban", d: "M-12-12 12 12M12-12-12 12" }),
    svg("text", { x: -4 * dx, y: 7 - 4 * dy }, arrow[dx ? 1 : 0]),
  );
}

function rulers() {
  return [0, 2, 4, 6].flatMap((n) =>
    [-81, 681].flatMap((edge) => [
      svg("text", { class: "ruler", x: n * 100, y: edge + 7 }, LETTERS[n]),
      svg("text", { class: "ruler", x: edge, y: n * 100 + 7 }, String(n + 1)),
    ]),
  );
}

/** @param {Scene} scene @param {Marks} marks @param {string} square */
function describe(scene, marks, square) {
  const { openings, relic } = lookOf(scene, square);
  const facts = scene.pawns.flatMap(({ name, at, home, goals }) => [
    at === square && `pawn of ${name}`,
    home === square && `home of ${name}`,
    goals.includes(square) && `goal of ${name}`,
  ]);
  return [
    square,
    marks.lit?.includes(square) && "in reach",
    marks.doubtful?.includes(square) && "doubtful",
    openings ? openingsInWords(openings) : "empty",
    relic === "" ? "a relic" : relic,
    ...facts,
    marks.heat?.[square]?.text,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Pawns on one square stand side by side. @param {Scene} scene @param {Marks} marks */
function pawns(scene, marks) {
  return scene.pawns.map((player, seat) => {
    const crowd = scene.pawns.filter((other) => other.at === player.at);
    const aside = (crowd.indexOf(player) - (crowd.length - 1) / 2) * (76 / crowd.length);
    const placing = `translate(${aside} 0) scale(${crowd.length > 1 ? 0.8 : 1.05})`;
    const halo = seat === marks.mover && svg("ellipse", { class: "halo", cy: 28, rx: 34, ry: 15 });
    const standing = svg("g", { transform: placing }, halo, pawn(player));
    const holder = at(centre(player.at), svg("g", {}, standing));
    holder.dataset.pawn = `${player.colour} ${player.at}`;
    return holder;
  });
}

/** @param {Scene} scene @param {Marks} marks */
function goals(scene, marks) {
  const moversGoals = scene.pawns[marks.mover ?? -1]?.goals ?? [];
  return scene.pawns.flatMap(({ colour, goals }, seat) => {
    const kind = `goal ${colour}${seat === marks.mover ? " current" : ""}`;
    const ring = () => ["edge", "band"].map((part) => svg("circle", { class: part, r: 32 }));
    const squares = goals.filter(
      (place) => place !== "spare" && (seat === marks.mover || !moversGoals.includes(place)),
    );
    return squares.map((square) => at(centre(square), svg("g", { class: kind }, ring())));
  });
}

/** @param {Scene} scene @param {Marks} marks */
function route(scene, { route }) {
  if (!route) return null;
  const points = route.squares.map(centre);
  const [cx, cy] = points[points.length - 1];
  return svg(
    "g",
    { class: `route ${scene.pawns[route.seat].colour}${route.past ? " past" : ""}` },
    ["edge", "band"].map((part) => svg("polyline", { class: part, points: points.join(" ") })),
    !route.past &&
      svg("circle", points.length > 1 ? { cx, cy, r: 13 } : { cx, cy, r: 44, class: "stay" }),
  );
}

/**
 * From pale yellow through green to deep blue, so that it also reads without colour.
 * @param {number} share
 */
export function heatColour(share) {
  return `hsl(${54 + 200 * share} ${100 - 55 * Math.sqrt(share)}% ${78 - 40 * share}%)`;
}

/** @param {Marks} marks */
export function frames(marks) {
  /** @param {string} kind @param {string[]} squares a frame goes round them all */
  const frame = (kind, squares) => {
    const [[x1, y1], [x2, y2]] = [squares[0], squares[squares.length - 1]].map(centre);
    const corner = { x: Math.min(x1, x2) - 47, y: Math.min(y1, y2) - 47 };
    const size = { width: Math.abs(x2 - x1) + 94, height: Math.abs(y2 - y1) + 94 };
    return svg("rect", { class: `outline ${kind}`, ...corner, ...size, rx: 9 });
  };
  /** @param {string | undefined} place */
  const isSquare = (place) => SQUARES.includes(place ?? "");
  return [
    marks.lane && frame("lane", lane(marks.lane)),
    marks.doubtful?.filter(isSquare).map((square) => frame("doubtful", [square])),
    marks.choices?.filter(isSquare).map((square) => frame("lane", [square])),
    marks.selected && isSquare(marks.selected) && frame("selected", [marks.selected]),
  ];
}

/**
 * The numbers of a heatmap, and the flags on what the rivals seem to be after.
 * @param {Marks} marks
 */
function figures(marks) {
  const heated = Object.entries(marks.heat ?? {}).filter(([place]) => SQUARES.includes(place));
  const numbers = heated.map(([square, { text }]) =>
    at(centre(square), svg("text", { class: "heat-figure", x: 44, y: -20 }, text)),
  );
  const flags = (marks.flags ?? []).filter(({ place }) => SQUARES.includes(place));
  return [
    numbers,
    flags.map(({ place, colour, text }, n) => {
      const y = -48 + 28 * flags.slice(0, n).filter((flag) => flag.place === place).length;
      const plate = svg("rect", { x: -48, y, width: 96, height: 28, rx: 9 });
      const label = svg("text", { y: y + 22 }, text);
      return at(centre(place), svg("g", { class: `flag ${colour}` }, plate, label));
    }),
  ];
}

/** A small board for a list: only corridors and pawns. @param {Scene} scene */
export function thumbnail(scene) {
  const corridors = SQUARES.map((square) => corridor(scene.tiles[square], centre(square)));
  const tiles = [
    svg("rect", { class: "wall", x: -50, y: -50, width: 700, height: 700 }),
    svg("path", { class: "floor", d: corridors.join("") }),
  ];
  const dots = scene.pawns.map((player) =>
    at(centre(player.at), svg("circle", { class: `dot ${player.colour}`, r: 44 })),
  );
  const all = svg("g", { transform: "scale(.1428) translate(-300 -300)" }, tiles, dots);
  return figure(all, "thumbnail");
}
