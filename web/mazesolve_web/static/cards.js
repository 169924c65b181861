// Players and their cards, and the questions about which card it is.

import { figure, homeMark, pawn, relicPicture } from "./art.js";
import { ask, button, counted, html } from "./dom.js";
import { botName } from "./people.js";

/** @param {string | null} place a square, or "spare" */
export function placeName(place) {
  return place === "spare" ? "the spare" : place;
}

/** @param {Card} card */
export function cardName({ relic, place }) {
  return relic || `relic on ${placeName(place)}`;
}

/** @param {Game} game */
export function playerChips(game) {
  return game.players.map(({ bot, team, left, score }, seat) => {
    const player = game.scene.pawns[seat];
    const isOn = seat === (game.awaiting === "nothing" ? game.winner : game.to_move);
    const cards = left ? counted(left, "card") : "going home";
    const facts = score === null ? cards : `${score.toLocaleString("en")} points`;
    const role = [bot && botName(bot), team !== null && `team ${team + 1}`].filter(Boolean);
    return html(
      "li",
      { class: `player ${player.colour}`, "aria-current": isOn && "true" },
      figure(pawn(player)),
      html(
        "span",
        {},
        html(
          "strong",
          {},
          player.name,
          role.map((words) => html("i", {}, words)),
        ),
        html("small", {}, facts),
      ),
    );
  });
}

/**
 * The card of a seat: face up, face down, or the way home.
 * @param {Game} game @param {number} seat
 */
export function goalCard(game, seat) {
  const { cards, left } = game.players[seat];
  const { colour, home } = game.scene.pawns[seat];
  const [top] = cards;
  if (left && !top) return html("span", { class: "goal-card face-down" }, "?");
  const name = top ? top.relic || "relic" : "home";
  return html(
    "span",
    { class: `goal-card ${colour}` },
    figure(top ? relicPicture(top.relic, 96) : homeMark(colour), top ? "" : "large"),
    html("strong", {}, name),
    html("small", {}, cards.length > 1 ? `or ${cards.length - 1} more` : top ? top.place : home),
  );
}

/**
 * @template {{relic: string, place?: string | null}} Choice
 * @param {string} title @param {Choice[]} choices
 * @returns {Promise<Choice | null>}
 */
export function chooseRelic(title, choices) {
  return ask(title, (answer) =>
    html(
      "div",
      { class: "relics" },
      choices.map((choice) =>
        button([figure(relicPicture(choice.relic, 96)), choice.relic || choice.place], () =>
          answer(choice),
        ),
      ),
    ),
  );
}
