// Advice on one position: a nudge, the best moves, and the maps.

import { figure, pawn, relicFigure } from "./art.js";
import { showingLine } from "./asking.js";
import { heatColour } from "./board.js";
import { cardName } from "./cards.js";
import { button, closeButton, html, percent, segments, waiting } from "./dom.js";
import { speak } from "./notices.js";

/** @typedef {"nudge" | "push" | "best" | "map"} Kind */

const RELICS_TITLE = "Fewest turns to each relic";
const GOALS_TITLE = "What the rivals seem to be after, from their moves";
const LEAST_FLAGGED = 10; // percent; less is hardly more than any unseen card has

export class Adviser {
  /** @type {Kind | null} what is open */
  kind = null;
  /** @type {string | undefined} the best move, once any of it has been given away */
  shownMove;
  #map = "relics";
  /** @type {Heatmap | null} */
  #heatmap = null;
  /** @type {Hint | null} */
  #hint = null;
  /** Counts the searches, so that the latest can be told from one that it replaced. */
  #searches = 0;
  #screen;

  /** @param {import("./game.js").GameScreen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** First the row or column, then the push, and then the whole move. */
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
    else if (this.#screen.mayMove) return this.#showMap("relics");
  }

  close() {
    this.#screen.connection.dropSearch();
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
    return { heat: this.#map === "relics" ? this.#heatmap?.relics : this.#heatmap?.squares };
  }

  /** What stands in place of the usual question while advice is open. @returns {Child} */
  words() {
    if (!this.kind) return null;
    const isHeatmap = this.kind === "map" && this.#map !== "goals";
    if (!(isHeatmap ? this.#heatmap : this.#hint)) return waiting("Searching…");
    if (isHeatmap) return `${this.#map === "relics" ? RELICS_TITLE : this.#heatmap?.title}.`;
    if (this.kind === "map") return `${GOALS_TITLE}.`;
    return this.kind === "best" ? null : this.#hint?.[this.kind];
  }

  get hasMore() {
    return this.#hint !== null && (this.kind === "nudge" || this.kind === "push");
  }

  panel() {
    const isMap = this.kind === "map";
    if (!isMap && !(this.kind === "best" && this.#hint)) return null;
    const title = isMap ? "Maps" : "Best move";
    const heading = isMap
      ? mapKinds(this.#screen.game, this.#map, (map) => this.#showMap(map))
      : html("h2", {}, title, chance(this.#hint));
    const close = closeButton(() => this.close());
    const content = [html("header", {}, heading, close), this.#content()];
    return html("section", { class: "card advice", "aria-label": title }, content);
  }

  #content() {
    const [screen, hint, map] = [this.#screen, this.#hint, this.#heatmap];
    if (this.kind === "best") return hint && hintContent(hint, screen);
    if (this.#map === "goals") return hint && beliefsContent(hint, screen.game);
    return map && heatmapContent(map, this.#map === "relics", screen);
  }

  /** @param {string} map */
  async #showMap(map) {
    this.#map = map;
    this.#heatmap = null;
    this.#screen.takeBack();
    const kind = map === "relics" ? "turns" : map;
    if (kind === "goals") await this.#findHint("map");
    else this.#heatmap = await this.#search("map", { do: "heatmap", kind });
    this.#screen.draw();
  }

  /** @param {Kind} kind @returns {Promise<Hint>} */
  async #findHint(kind) {
    this.#screen.connection.dropSearch();
    this.#searches += 1;
    this.kind = kind;
    return (this.#hint ??= await this.#search(kind, { do: "hint" }));
  }

  /** @param {Kind} kind @param {object} question */
  async #search(kind, question) {
    const search = (this.#searches += 1);
    this.kind = kind;
    this.#screen.draw();
    try {
      return await this.#screen.connection.ask(question);
    } catch (error) {
      // If this search was dropped for a later one, that one's advice stays open.
      if (search === this.#searches && this.kind === kind) {
        this.kind = null;
        this.#screen.draw();
      }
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
 * Moves in a list, each of which is put on the board by a tap.
 * @param {{step: Step, note?: string, figure: string | null}[]} moves
 * @param {import("./game.js").GameScreen} screen
 */
function movesToTry(moves, screen) {
  const rows = moves.map(({ step, note, figure }, rank) =>
    button(
      [
        html("span", { class: "number" }, String(rank + 1)),
        html("span", {}, step.caption, note && html("small", {}, note)),
        figure && html("strong", {}, figure),
      ],
      () => screen.mayMove && screen.push(step.arrow, step),
      { class: "option", name: `option ${rank}`, "aria-pressed": String(step === screen.tried) },
    ),
  );
  return html("div", { class: "options" }, rows);
}

/** @param {Hint} hint @param {import("./game.js").GameScreen} screen */
function hintContent({ reason, options, prospects, line }, screen) {
  const tried = options.find(({ step }) => step === screen.tried);
  const moves = options.map((option) => ({
    ...option,
    figure: option.rating === null ? null : percent(option.rating),
  }));
  const showLine = () => screen.mayMove && screen.ask(showingLine(screen, line, null));
  const compare = () => screen.mayMove && screen.tutor.startComparing();
  return [
    html("p", { class: "reason" }, reason),
    html(
      "div",
      { class: "row" },
      line.length > 1 && button("Show why", showLine),
      !screen.game.puzzle && button("What about my move?", compare),
    ),
    options.length > 1 && movesToTry(moves, screen),
    prospects && html("p", {}, prospects),
    tried && html("p", { class: "faint" }, tried.instructions.join(" ")),
  ];
}

/** @param {Hint} hint @param {Game} game */
function beliefsContent({ beliefs }, { scene, to_move: mover }) {
  const { name } = scene.pawns[mover];
  if (!beliefs.length) return html("p", {}, `No rival of ${name} has a hidden card.`);
  return beliefs.map(({ seat, cards }) =>
    html(
      "div",
      { class: "belief" },
      html("span", {}, figure(pawn(scene.pawns[seat])), html("strong", {}, scene.pawns[seat].name)),
      cards.map((card) =>
        html(
          "span",
          {},
          relicFigure(card.relic),
          html("small", {}, cardName(card)),
          html("strong", {}, percent(card.chance)),
        ),
      ),
    ),
  );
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
  const kinds = ["Relics", "Turns", "Ways", ...amongRivals].map((name) => [
    name.toLowerCase(),
    name,
  ]);
  return segments("Map", kinds, kind, choose);
}

/**
 * @param {Heatmap} map @param {boolean} isOfRelics @param {import("./game.js").GameScreen} screen
 */
function heatmapContent({ note, unit, low, high, relics, safest }, isOfRelics, screen) {
  const ramp = html("span", { class: "ramp" });
  ramp.style.background = `linear-gradient(90deg, ${[0, 0.25, 0.5, 0.75, 1].map(heatColour)})`;
  const spare = relics.spare && ` Turns to the relic on the spare: ${relics.spare.text}.`;
  const ofRelics = [
    "The numbers suppose that nobody else plays. They allow for a relic moving with its tile.",
    spare,
  ];
  return [
    html("div", { class: "legend" }, String(low), ramp, `${high} ${unit}`),
    safest.length > 0 && [
      html("p", { class: "reason" }, "The safest moves"),
      movesToTry(safest, screen),
    ],
    html("p", { class: "faint" }, isOfRelics ? ofRelics : note),
  ];
}
