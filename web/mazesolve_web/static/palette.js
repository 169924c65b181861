// The tiles to choose from. Crossings and dead ends, which no box holds, are one tap further.

import { figure, openingsInWords, tile } from "./art.js";
import { button, fill, html, icon } from "./dom.js";

/**
 * @param {Box} box @param {string | undefined} chosen @param {(openings: string) => unknown} choose
 * @param {Child} extra a last button
 */
export function palette(box, chosen, choose, extra = null) {
  const element = html("div", { class: "palette" });
  /** @param {boolean} areRare */
  const show = (areRare) => {
    const shapes = box.shapes.filter(({ count }) => (count === 0) === areRare);
    const buttons = shapes.flatMap(({ name, tiles }) =>
      tiles.map((openings) =>
        button(figure(tile({ openings })), () => choose(openings), {
          name: openings,
          "aria-label": `${name}, ${openingsInWords(openings)}`,
          "aria-pressed": String(openings === chosen),
        }),
      ),
    );
    const others = { name: "other tiles", "aria-label": "Other tiles" };
    fill(
      element,
      buttons,
      button(icon("more"), () => show(!areRare), others),
      extra,
    );
  };
  show(box.shapes.some(({ count, tiles }) => count === 0 && tiles.includes(chosen ?? "")));
  return element;
}
