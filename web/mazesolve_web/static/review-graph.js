// The graph of a review: for each player, the chance to win after each of its moves.

import { html, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [380, 110, 32, 10];

/** @param {number} chance */
function height(chance) {
  return MARGIN + (HEIGHT - 2 * MARGIN) * (1 - chance / 100);
}

/**
 * @param {GradedMove[]} moves @param {string[]} colours by seat
 * @param {number} index of the move that is shown @param {(index: number) => void} go
 */
export function chanceGraph(moves, colours, index, go) {
  if (moves.every(({ chance }) => chance === null)) return null;
  const gap = (WIDTH - LEFT - MARGIN) / Math.max(1, moves.length - 1);
  const points = moves.flatMap((move, n) =>
    move.chance === null ? [] : [{ move, cx: LEFT + n * gap, cy: height(move.chance) }],
  );
  const grid = [0, 50, 100].map((chance) => [
    svg("path", { class: "grid", d: `M${LEFT} ${height(chance)}H${WIDTH - MARGIN}` }),
    svg("text", { x: LEFT - 5, y: height(chance) + 3 }, `${chance}%`),
  ]);
  const lines = colours.map((colour, seat) => {
    const own = points.filter(({ move }) => move.played[0].seat === seat);
    const marked = own.filter(({ move }) => move.is_mistake || move.is_deciding);
    return svg(
      "g",
      { class: `chances ${colour}` },
      svg("polyline", { points: own.map(({ cx, cy }) => [cx, cy]).join(" ") }),
      marked.map(({ move: { is_deciding }, cx, cy }) =>
        svg("circle", { cx, cy, r: is_deciding ? 5.5 : 3, class: is_deciding && "deciding" }),
      ),
    );
  });
  const chart = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "The chance to win",
    },
    grid,
    svg("path", { class: "cursor", d: `M${LEFT + index * gap} 2V${HEIGHT - 2}` }),
    lines,
  );
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    go(Math.round((((clientX - left) / width) * WIDTH - LEFT) / gap));
  });
  const key =
    "The chance to win, by what each player knew. Dots are mistakes and blunders, and rings the deciding moments.";
  return [chart, html("small", {}, key)];
}
