// A photo of the table: having it read, showing it beside the reading, and placing its corners.

import { request } from "./api.js";
import { CORNERS, KEY_STEPS, SQUARES, cellOf, frames } from "./board.js";
import { PRIMARY, ask, button, fill, html, svg } from "./dom.js";
import { sentence } from "./notices.js";

/** @type {Point[]} where the rings start, as shares of the picture's sides */
const INSET = [
  [0.2, 0.2],
  [0.8, 0.2],
  [0.8, 0.8],
  [0.2, 0.8],
];

/**
 * If no board is found, it asks for the corners, and gives null if they are not placed.
 * @param {ArrayBuffer} bytes @param {AbortSignal} signal @param {Point[] | null} corners
 * @returns {Promise<{shot: Shot, reading: Reading} | null>}
 */
export async function readPhoto(bytes, signal, corners = null) {
  const query = corners ? `?corners=${corners}` : "";
  /** @type {Scanned} */
  const { reading, advice, picture, size } = await request(
    `scan${query}`,
    signal,
    new Blob([bytes]),
  );
  const shot = { bytes, picture, size, straightened: reading?.straightened ?? "" };
  return reading ? { shot, reading } : readByCorners(shot, corners, signal, advice);
}

/**
 * @param {Shot} shot @param {Point[] | null} found where the corners are taken to be
 * @param {AbortSignal} signal @param {string | null} advice
 */
export async function readByCorners({ bytes, picture, size }, found, signal, advice = null) {
  /** @type {Point[]} */
  const corners = structuredClone(found) ?? INSET.map(([x, y]) => [x * size[0], y * size[1]]);
  const isWanted = await ask("Where is the grid?", (answer) => [
    advice && html("p", { class: "fault" }, sentence(advice)),
    html("p", { class: "faint" }, "Drag each ring to the outer corner of its corner tile."),
    cornerPicker(picture, size, corners),
    button("Read it again", () => answer(true), PRIMARY),
  ]);
  return isWanted ? readPhoto(bytes, signal, corners) : null;
}

/**
 * @param {string} picture
 * @param {Point} size
 * @param {Point[]} corners changed as they are dragged
 */
function cornerPicker(picture, [width, height], corners) {
  const unit = Math.max(width, height) / 100;
  const outline = svg("polygon");
  const picker = svg("svg", { class: "corners", viewBox: `0 0 ${width} ${height}` });
  const handles = corners.map((corner, n) => {
    const handle = svg(
      "g",
      { tabindex: 0, role: "button", "aria-label": `Corner ${CORNERS[n]}` },
      svg("circle", { r: 5.5 * unit }),
      svg("circle", { r: 0.5 * unit }),
      svg("text", { y: -1.5 * unit, "font-size": 3.5 * unit }, CORNERS[n]),
    );
    /** @param {number} x @param {number} y */
    const moveTo = (x, y) => {
      corner[0] = Math.round(Math.max(0, Math.min(width, x)));
      corner[1] = Math.round(Math.max(0, Math.min(height, y)));
      handle.setAttribute("transform", `translate(${corner})`);
      outline.setAttribute("points", corners.join(" "));
    };
    /** @param {PointerEvent} event */
    const pointOf = ({ clientX, clientY }) =>
      new DOMPoint(clientX, clientY).matrixTransform(picker.getScreenCTM()?.inverse());
    let grip = [0, 0]; // so that a finger can hold a ring by its edge, and see its middle
    handle.addEventListener("pointerdown", (event) => {
      handle.setPointerCapture(event.pointerId);
      grip = [corner[0] - pointOf(event).x, corner[1] - pointOf(event).y];
    });
    handle.addEventListener("pointermove", (event) => {
      const { x, y } = pointOf(event);
      if (handle.hasPointerCapture(event.pointerId)) moveTo(x + grip[0], y + grip[1]);
    });
    handle.addEventListener("keydown", (event) => {
      const step = KEY_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      moveTo(corner[0] + step[0] * unit, corner[1] + step[1] * unit);
    });
    moveTo(...corner);
    return handle;
  });
  fill(picker, svg("image", { href: picture, width, height }), outline, handles);
  return picker;
}

/**
 * The straightened photo, on the squares of the board.
 * @param {string} picture @param {number} quarters clockwise
 */
function laidOut(picture, quarters) {
  const turning = `rotate(${90 * quarters} 300 300)`;
  return svg("image", {
    href: picture,
    x: -50,
    y: -50,
    width: 700,
    height: 700,
    transform: turning,
  });
}

export class PhotoView {
  #picture = svg("g");
  #marks = svg("g");
  #shown = "";

  /** @param {(square: string) => unknown} tap */
  constructor(tap) {
    const targets = SQUARES.map((square) => {
      const [x, y] = cellOf(square).map((index) => index * 100 - 50);
      return svg("rect", { x, y, width: 100, height: 100, onclick: () => tap(square) });
    });
    this.element = svg(
      "svg",
      {
        class: "board photo",
        viewBox: "-108 -108 816 816",
        role: "img",
        "aria-label": "The photo",
      },
      svg("rect", { class: "frame", x: -108, y: -108, width: 816, height: 816, rx: 26 }),
      this.#picture,
      this.#marks,
      svg("g", { class: "targets" }, targets),
    );
  }

  /** @param {string | undefined} picture @param {number} quarters @param {Marks} marks */
  show(picture, quarters, marks) {
    const shown = `${quarters} ${picture}`;
    if (shown !== this.#shown) fill(this.#picture, picture && laidOut(picture, quarters));
    this.#shown = shown;
    fill(this.#marks, frames(marks));
  }
}

/**
 * One tile of the photo, larger.
 * @param {string} picture @param {number} quarters @param {string} square
 */
export function closeUp(picture, quarters, square) {
  const [x, y] = cellOf(square).map((index) => index * 100 - 58);
  const frame = { class: "close-up", viewBox: `${x} ${y} 116 116`, "aria-hidden": "true" };
  return svg("svg", frame, laidOut(picture, quarters));
}
