// What the searches answer, as panels beside the board.

import { figure, pawn, relicPicture } from "./art.js";
import { heatColour } from "./board.js";
import { cardName } from "./cards.js";
import { button, html, icon, segments } from "./dom.js";

/** @param {string} title @param {() => void} close @param {Child[]} content */
export function panel(title, close, ...content) {
  const closer = button(icon("close"), close, { class: "quiet", "aria-label": "Close" });
  const top = html("header", {}, html("h2", {}, title), closer);
  return html("section", { class: "card advice", "aria-label": title }, top, content);
}

/**
 * @param {Hint} hint @param {Step | null} tried the one on the board
 * @param {(step: Step) => void} tryOut
 */
export function hintContent(hint, tried, tryOut) {
  const option = hint.options.find(({ step }) => step === tried);
  const rows = hint.options.map(({ step, rating, note }, rank) =>
    button(
      [
        html("span", { class: "number" }, String(rank + 1)),
        html("span", {}, shortMove(step), note && html("small", {}, note)),
        rating !== null && html("strong", {}, percent(rating)),
      ],
      () => tryOut(step),
      { class: "option", name: `option ${rank}`, "aria-pressed": String(step === tried) },
    ),
  );
  return [
    html("p", { class: "reason" }, hint.reason),
    hint.options.length > 1 && html("div", { class: "options" }, rows),
    hint.prospects && html("p", {}, hint.prospects),
    option && html("p", { class: "faint" }, option.instructions.join(" ")),
  ];
}

/** Only a certainty is 0% or 100%. @param {number} chance from 0 to 100 */
export function percent(chance) {
  return `${chance % 100 === 0 ? chance : Math.min(99, Math.max(1, Math.round(chance)))}%`;
}

/** @param {Step} step */
export function shortMove({ arrow, route, prize }) {
  const walk = `${route.length > 1 ? "walk to" : "stay on"} ${route[route.length - 1]}`;
  return `Push ${arrow}, ${walk}${prize ? `, take the ${cardName(prize)}` : ""}`;
}

/** @param {Hint} hint @param {Scene} scene */
export function beliefsContent({ beliefs }, scene) {
  if (!beliefs.length) return html("p", {}, "No rival has a hidden card.");
  return beliefs.map(({ seat, cards }) =>
    html(
      "div",
      { class: "belief" },
      html("span", {}, figure(pawn(scene.pawns[seat])), html("strong", {}, scene.pawns[seat].name)),
      cards.map((card) =>
        html(
          "span",
          {},
          figure(relicPicture(card.relic, 90)),
          html("small", {}, cardName(card)),
          html("strong", {}, percent(card.chance)),
        ),
      ),
    ),
  );
}

/** @param {Hint} hint @param {Scene} scene @returns {Flag[]} */
export function beliefFlags({ beliefs }, scene) {
  return beliefs.flatMap(({ seat, cards }) =>
    cards.map(({ place, chance }) => ({
      place: place ?? "",
      colour: scene.pawns[seat].colour,
      text: percent(chance),
    })),
  );
}

/** @param {Game} game @param {string} kind @param {(kind: string) => void} choose */
export function mapKinds(game, kind, choose) {
  const amongRivals = game.players.length > 1 ? ["safety", "threat", "goals"] : [];
  /** @type {[string, string][]} */
  const kinds = ["turns", "ways", ...amongRivals].map((name) => [name, name]);
  return segments("Map", kinds, kind, choose);
}

/** @param {Heatmap} map */
export function heatmapContent({ title, note, unit, low, high }) {
  const ramp = html("span", { class: "ramp" });
  ramp.style.background = `linear-gradient(90deg, ${[0, 0.25, 0.5, 0.75, 1].map(heatColour)})`;
  return [
    html("p", { class: "reason" }, title),
    html("div", { class: "legend" }, String(low), ramp, `${high} ${unit}`),
    html("p", { class: "faint" }, note),
  ];
}
