// Telling a game what the table really shows: a card, a wrong tile, a pawn, a count or a rule.

import { address, lobbyWithoutGames } from "./api.js";
import { figure, pawn } from "./art.js";
import { chooseRelic } from "./cards.js";
import { PRIMARY, ask, button, checkbox, html } from "./dom.js";
import { palette } from "./palette.js";
import { cardCount } from "./people.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

/**
 * @param {GameScreen} screen @param {number} seat @param {Child} wayOut
 * @param {string} relic if the card was chosen by name
 * @returns {Question}
 */
export function goalQuestion(screen, seat, wayOut, relic = "") {
  const { pawns, relics } = screen.game.scene;
  /** @param {string} place */
  const pointAt = (place, name = relic) =>
    screen.enter(`card ${pawns[seat].name} ${name} ${place}`);
  const byName = async () => {
    const { box } = await lobbyWithoutGames(screen.visit.signal);
    const all = box.relics.map((relic) => ({ relic }));
    const chosen = await chooseRelic("Which card is it?", all);
    if (!chosen) return;
    const place = Object.keys(relics).find((place) => relics[place] === chosen.relic);
    if (place) await pointAt(place, chosen.relic);
    else screen.ask(goalQuestion(screen, seat, wayOut, chosen.relic));
  };
  const whose = html("strong", {}, pawns[seat].name);
  return {
    key: "goal",
    isWide: true,
    words: relic ? `Tap the tile with the ${relic}.` : ["Tap the next goal of ", whose, "."],
    answers: [button("By name", byName), button("On the spare", () => pointAt("spare")), wayOut],
    onSquare: (square) => pointAt(square),
  };
}

/** @param {GameScreen} screen */
export async function nameCard(screen) {
  const { players, scene } = screen.game;
  const seat = await ask(
    "Whose card can you see?",
    (/** @type {(seat: number) => void} */ answer) =>
      scene.pawns.map(({ name }, n) => players[n].left > 0 && button(name, () => answer(n))),
  );
  if (seat === null) return;
  screen.takeBack();
  screen.ask(goalQuestion(screen, seat, cancel(screen)));
}

/** @param {GameScreen} screen */
function cancel(screen) {
  return button("Cancel", () => screen.ask(null));
}

/** @param {GameScreen} screen */
export function startFixing(screen) {
  const catchUp = { class: "button", href: address("catch-up", screen.game.name) };
  screen.takeBack();
  screen.ask({
    key: "fix",
    isWide: true,
    words: "Tap a tile that is wrong, or the square where a pawn really stands.",
    answers: [
      button("The spare", () => fixPlace(screen, "spare")),
      button("Cards", () => fixCounts(screen)),
      html("a", catchUp, "Missed turns"),
      cancel(screen),
    ],
    onSquare: (square) => fixPlace(screen, square),
  });
}

/** @param {GameScreen} screen @param {string} place */
async function fixPlace(screen, place) {
  const { tiles, pawns } = screen.game.scene;
  const { box } = await lobbyWithoutGames(screen.visit.signal);
  const title = place === "spare" ? "Which tile is the spare?" : `What is on ${place}?`;
  const entry = await ask(title, (/** @type {(entry: string) => void} */ answer) => [
    palette(box, tiles[place], (tile) => answer(`tile ${place} ${tile}`)),
    pawns
      .filter(({ at }) => place !== "spare" && at !== place)
      .map((player) =>
        button([figure(pawn(player)), `${player.name} stands here`], () =>
          answer(`pawn ${player.name} ${place}`),
        ),
      ),
  ]);
  if (entry) await screen.enter(entry);
}

/** @param {GameScreen} screen */
async function fixCounts(screen) {
  const { players, scene } = screen.game;
  const entry = await ask("Cards left", (/** @type {(entry: string) => void} */ answer) =>
    scene.pawns.map((player, seat) =>
      html(
        "div",
        { class: "seat" },
        figure(pawn(player)),
        html("strong", {}, player.name),
        cardCount(player.name, players[seat].left, (left) => answer(`left ${player.name} ${left}`)),
      ),
    ),
  );
  if (entry) await screen.enter(entry);
}

/** @param {GameScreen} screen */
export async function changeRules(screen) {
  /** @type {Map<string, boolean>} */
  const changed = new Map();
  const isWanted = await ask("The rules from now on", (answer) => [
    Object.entries(screen.game.rules).map(([rule, { words, on }]) =>
      checkbox(words, on, (isOn) => (isOn === on ? changed.delete(rule) : changed.set(rule, isOn))),
    ),
    button("Play by these", () => answer(true), PRIMARY),
  ]);
  const switches = [...changed].map((pair) => pair.join("="));
  if (isWanted && switches.length) await screen.enter(`rules ${switches}`);
}
