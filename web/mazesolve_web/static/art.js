// The pieces, drawn round (0, 0) on a tile 100 wide. The pictures of the relics are in art.svg.

import { svg } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const SIDES = { N: [0, -50], E: [50, 0], S: [0, 50], W: [-50, 0] };
/** @type {Record<string, string>} */
const SIDE_WORDS = { N: "top", E: "right", S: "bottom", W: "left" };

// Each colour has a shape of its own: the head of its pawn, and the mark on its home.
/** @type {Record<string, string>} */
const EMBLEMS = {
  red: "M0-13a13 13 0 1 0 .01 0z",
  yellow: "M0-17 15 11h-30z",
  blue: "M-12-12h24v24h-24z",
  green: "M0-16 15 0 0 16-15 0z",
};

export async function loadArt() {
  const text = await (await fetch("/static/art.svg")).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/** @param {string} openings such as "NE" */
export function openingsInWords(openings) {
  return `open ${[...openings].map((side) => SIDE_WORDS[side]).join(", ")}`;
}

/**
 * Each side is joined to the next through the middle, so a dead end gets a round end there.
 * @param {string} openings @param {Point} middle
 */
export function corridor(openings, [x, y] = [0, 0]) {
  const ends = [...openings].map((side) => [x + SIDES[side][0], y + SIDES[side][1]]);
  return ends.map((end, n) => `M${end}L${x} ${y}L${ends[(n + 1) % ends.length]}`).join("");
}

/** @param {TileLook} look */
export function tile({ openings, fixed, relic, home }) {
  const square = { x: -49, y: -49, width: 98, height: 98, rx: 7 };
  if (!openings)
    return svg("g", { class: "tile blank" }, svg("rect", { ...square, class: "wall" }));
  const rivets = [-38, 38].flatMap((cx) => [-38, 38].map((cy) => svg("circle", { cx, cy, r: 4 })));
  return svg(
    "g",
    { class: `tile${fixed ? " fixed" : ""}` },
    svg("rect", { ...square, class: "wall" }),
    svg("rect", { ...square, fill: "url(#bricks)" }),
    fixed && svg("g", { class: "rivets" }, rivets),
    svg("path", { class: "kerb", d: corridor(openings) }),
    svg("path", { class: "floor", d: corridor(openings) }),
    home && homeMark(home),
    relic !== undefined && [
      relicPicture(relic, 56),
      relic && svg("text", { class: "relic-name", y: 43 }, clipped(relic, 11)),
    ],
  );
}

/** @param {string} text @param {number} most */
function clipped(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** @param {string} colour */
export function homeMark(colour) {
  return svg(
    "g",
    { class: `home ${colour}` },
    svg("circle", { r: 27 }),
    svg("path", { d: EMBLEMS[colour] }),
  );
}

/** A relic that has no picture, or no name, is shown as unknown. @param {string} name */
export function relicPicture(name, size = 80) {
  const id = document.getElementById(`relic-${name}`) ? name : "unknown";
  const box = { x: -size / 2, y: -size / 2, width: size, height: size };
  return svg("use", { class: "relic", href: `#relic-${id}`, ...box });
}

/** @param {Pick<Pawn, "colour" | "initial">} look */
export function pawn({ colour, initial }) {
  const body = { d: "M-8-16C-10 0-20 12-23 26c0 10 46 10 46 0C20 12 10 0 8-16z" };
  const head = { d: EMBLEMS[colour], transform: "translate(0 -23)" };
  return svg(
    "g",
    { class: `pawn ${colour}` },
    svg("ellipse", { class: "shadow", cy: 32, rx: 30, ry: 10 }),
    ["rim", null].map((kind) => [body, head].map((part) => svg("path", { ...part, class: kind }))),
    svg("text", { y: 24 }, initial),
  );
}

/** A piece on its own, outside the board. @param {Child} piece @param {string} kind */
export function figure(piece, kind = "") {
  const attributes = { class: `figure ${kind}`, viewBox: "-50 -50 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, piece);
}

/** A relic outside the board, on a patch of floor. @param {string} name */
export function relicFigure(name) {
  return figure(relicPicture(name, 96), "on-floor");
}

/** The pawn of a colour, before its player has a name. @param {string} colour */
export function plainPawn(colour) {
  return figure(pawn({ colour, initial: colour[0].toUpperCase() }));
}

/** @param {Scene} scene @param {string} place @returns {TileLook} */
export function lookOf(scene, place) {
  return {
    openings: scene.tiles[place],
    fixed: /^[aceg][1357]$/.test(place),
    relic: scene.taken.includes(place) ? undefined : scene.relics[place],
    home: scene.pawns.find((player) => player.home === place)?.colour,
  };
}
