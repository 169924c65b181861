// Advice on one position: a nudge, the best moves, and the maps.

import { figure, pawn, relicPicture } from "./art.js";
import { heatColour } from "./board.js";
import { cardName } from "./cards.js";
import { button, closeButton, html, segments } from "./dom.js";
import { speak } from "./notices.js";

const TITLES = { nudge: "A nudge", push: "A nudge", best: "Best move", map: "Maps" };
const LEAST_FLAGGED = 10; // percent; less is hardly more than any unseen card has

export class Adviser {
  /** @type {keyof TITLES | null} what is open */
  kind = null;
  /** @type {string | undefined} the best move, once any of it has been given away */
  shownMove;
  #map = "turns";
  /** @type {Heatmap | null} */
  #heatmap = null;
  /** @type {Hint | null} */
  #hint = null;
  #screen;

  /** @param {import("./game.js").GameScreen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** First the lane, then the push, and then the whole move. */
  async nudge() {
    const screen = this.#screen;
    if (!screen.mayMove) return;
    const given = this.#hint && this.kind;
    if (given === "push") return this.showBest();
    const hint = await this.#findHint(given === "nudge" ? "push" : "nudge");
    const [{ step }] = hint.options;
    this.shownMove = step.move;
    if (given === "nudge") {
      screen.spare = step.tile;
      screen.push(step.arrow, null);
    } else screen.takeBack();
    speak(given === "nudge" ? hint.push : hint.nudge);
  }

  async showBest() {
    if (!this.#screen.mayMove) return;
    const { options, reason, prospects } = await this.#findHint("best");
    const [{ step, instructions }] = options;
    this.shownMove = step.move;
    this.#screen.push(step.arrow, step);
    speak([...instructions, reason, prospects].join(" "));
  }

  toggleMap() {
    if (this.kind === "map") this.close();
    else if (this.#screen.mayMove) return this.#showMap("turns");
  }

  close() {
    this.#screen.table.dropSearch();
    this.kind = null;
    this.#screen.draw();
  }

  /** @returns {Marks} */
  marks() {
    const { scene } = this.#screen.game;
    const hint = this.#hint;
    if (this.kind === "nudge") return { lane: hint?.options[0].step.arrow };
    if (this.kind !== "map") return {};
    if (this.#map === "goals") return { flags: hint ? beliefFlags(hint, scene) : [] };
    return { heat: this.#heatmap?.squares };
  }

  panel() {
    if (!this.kind) return null;
    const title = TITLES[this.kind];
    return html(
      "section",
      { class: "card advice", "aria-label": title },
      html(
        "header",
        {},
        this.kind === "map"
          ? mapKinds(this.#screen.game, this.#map, (map) => this.#showMap(map))
          : html("h2", {}, title, this.kind === "best" && chance(this.#hint)),
        closeButton(() => this.close()),
      ),
      this.#content() ?? html("p", { class: "waiting" }, "Searching…", html("progress")),
    );
  }

  #content() {
    const screen = this.#screen;
    const hint = this.#hint;
    if (this.kind === "map" && this.#map !== "goals") {
      return this.#heatmap && heatmapContent(this.#heatmap);
    }
    if (!hint) return null;
    if (this.kind === "map") return beliefsContent(hint, screen.game);
    if (this.kind === "best") {
      return hintContent(
        hint,
        screen.tried,
        (step) => screen.mayMove && screen.push(step.arrow, step),
      );
    }
    const words = html("p", { class: "reason" }, this.kind === "nudge" ? hint.nudge : hint.push);
    return [words, button("Tell me more", () => this.nudge())];
  }

  /** @param {string} map */
  async #showMap(map) {
    this.#map = map;
    this.#heatmap = null;
    this.#screen.takeBack();
    if (map === "goals") await this.#findHint("map");
    else this.#heatmap = await this.#search("map", { do: "heatmap", kind: map });
    this.#screen.draw();
  }

  /** @param {keyof TITLES} kind @returns {Promise<Hint>} */
  async #findHint(kind) {
    this.#screen.table.dropSearch();
    this.kind = kind;
    return (this.#hint ??= await this.#search(kind, { do: "hint" }));
  }

  /** @param {keyof TITLES} kind @param {object} question */
  async #search(kind, question) {
    this.kind = kind;
    this.#screen.draw();
    try {
      return await this.#screen.table.ask(question);
    } catch (error) {
      if (!(error instanceof DOMException)) this.close(); // if dropped, something else is open now
      throw error;
    }
  }
}

/** @param {Hint | null} hint */
function chance(hint) {
  const rating = hint?.options[0].rating ?? null;
  return rating !== null && html("span", { class: "tag" }, `${percent(rating)} to win`);
}

/**
 * @param {Hint} hint @param {Step | null} tried the one on the board
 * @param {(step: Step) => void} tryOut
 */
function hintContent(hint, tried, tryOut) {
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

/** @param {Hint} hint @param {Game} game */
function beliefsContent({ beliefs }, { scene, to_move: mover }) {
  const { name } = scene.pawns[mover];
  if (!beliefs.length)
    return html("p", {}, `It is ${name} to move, and no rival of ${name} has a hidden card.`);
  const rows = beliefs.map(({ seat, cards }) =>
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
  return [
    html("p", { class: "reason" }, "What the rivals seem to be after, from their moves"),
    rows,
  ];
}

/** @param {Hint} hint @param {Scene} scene @returns {Flag[]} */
function beliefFlags({ beliefs }, scene) {
  return beliefs.flatMap(({ seat, cards }) =>
    cards
      .filter(({ chance }) => chance >= LEAST_FLAGGED)
      .map(({ place, chance }) => ({
        place: place ?? "",
        colour: scene.pawns[seat].colour,
        text: `${scene.pawns[seat].initial} ${percent(chance)}`,
      })),
  );
}

/** @param {Game} game @param {string} kind @param {(kind: string) => void} choose */
function mapKinds(game, kind, choose) {
  const amongRivals = game.players.length > 1 ? ["Safety", "Threat", "Goals"] : [];
  /** @type {[string, string][]} */
  const kinds = ["Turns", "Ways", ...amongRivals].map((name) => [name.toLowerCase(), name]);
  return segments("Map", kinds, kind, choose);
}

/** @param {Heatmap} map */
function heatmapContent({ title, note, unit, low, high }) {
  const ramp = html("span", { class: "ramp" });
  ramp.style.background = `linear-gradient(90deg, ${[0, 0.25, 0.5, 0.75, 1].map(heatColour)})`;
  return [
    html("p", { class: "reason" }, title),
    html("div", { class: "legend" }, String(low), ramp, `${high} ${unit}`),
    html("p", { class: "faint" }, note),
  ];
}
