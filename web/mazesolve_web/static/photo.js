// A photo of the table: having it read, showing it beside the reading, and placing its corners.

import { request } from "./api.js";
import { KEY_STEPS, SQUARES, cellOf, frames } from "./board.js";
import { ask, button, fill, html, svg } from "./dom.js";
import { sentence } from "./notices.js";

const CORNERS = ["a1", "g1", "g7", "a7"];

export class Photo {
  /** @type {Scanned | null} */
  #scanned = null;
  /** @type {Point[] | null} */
  #corners = null;
  #file;
  #signal;

  /** @param {Blob} file @param {AbortSignal} signal */
  constructor(file, signal) {
    this.#file = file;
    this.#signal = signal;
  }

  /** If no board is found, ask for its corners. @returns {Promise<Reading | null>} */
  async read() {
    const query = this.#corners ? `?corners=${this.#corners}` : "";
    /** @type {Scanned} */
    const scanned = await request(`scan${query}`, this.#signal, this.#file);
    this.#scanned = scanned;
    this.#corners = scanned.reading?.corners ?? this.#corners;
    return scanned.reading ?? this.readByCorners();
  }

  /** Read it again, turned clockwise. @param {number} quarters from 1 to 3 */
  turned(quarters) {
    const corners = this.#corners;
    this.#corners = corners && [...corners.slice(-quarters), ...corners.slice(0, -quarters)];
    return this.read();
  }

  async readByCorners() {
    if (!this.#scanned) return null;
    const { picture, size, advice } = this.#scanned;
    const [width, height] = size;
    /** @type {Point[]} */
    const inset = [
      [0.2, 0.2],
      [0.8, 0.2],
      [0.8, 0.8],
      [0.2, 0.8],
    ];
    /** @type {Point[]} */
    const corners =
      structuredClone(this.#corners) ?? inset.map(([x, y]) => [x * width, y * height]);
    const isWanted = await ask("Where is the grid?", (answer) => [
      advice && html("p", { class: "fault" }, sentence(advice)),
      html("p", { class: "faint" }, "Drag each ring to the outer corner of its corner tile."),
      cornerPicker(picture, size, corners),
      button("Read it again", () => answer(true), { class: "primary" }),
    ]);
    if (!isWanted) return null;
    this.#corners = corners;
    return this.read();
  }
}

/** @param {string} picture @param {Point} size @param {Point[]} corners changed as they are dragged */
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

/** The straightened photo, laid out as the board is. */
export class PhotoView {
  #marks = svg("g");

  /** @param {string} picture @param {(square: string) => unknown} tap */
  constructor(picture, tap) {
    this.picture = picture;
    const targets = SQUARES.map((square) => {
      const [x, y] = cellOf(square).map((index) => index * 100 - 50);
      return svg("rect", { x, y, width: 100, height: 100, onclick: () => tap(square) });
    });
    this.element = svg(
      "svg",
      { class: "board", viewBox: "-108 -108 816 816", role: "img", "aria-label": "The photo" },
      svg("rect", { class: "frame", x: -108, y: -108, width: 816, height: 816, rx: 26 }),
      svg("image", { href: picture, x: -50, y: -50, width: 700, height: 700 }),
      this.#marks,
      svg("g", { class: "targets" }, targets),
    );
  }

  /** @param {Marks} marks */
  show(marks) {
    fill(this.#marks, frames(marks));
  }

  /** One tile of the photo, larger. @param {string} square */
  closeUp(square) {
    const [x, y] = cellOf(square).map((index) => index * 100 - 8);
    const image = svg("image", { href: this.picture, width: 700, height: 700 });
    return svg(
      "svg",
      { class: "close-up", viewBox: `${x} ${y} 116 116`, "aria-hidden": "true" },
      image,
    );
  }
}
