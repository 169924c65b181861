---
format: 1
title: "Game 1, deal 0 of seed 98: red is casual"
rules: maze-puzzle
board: |
  ┌ ├ ┬ ─ ┬ ┐ ┐
  ┐ │ │ ┴ ┐ │ ─
  ├ └ ├ ┌ ┬ ┬ ┤
  ─ ┐ ┴ ─ │ ┐ ┘
  ├ ─ ┴ ┌ ┤ ┌ ┤
  ┬ ┘ │ ┐ ─ └ ┴
  └ ┌ ┴ ┐ ┴ │ ┘
spare: ES
relics: {spider: f6, owl: b7, lizard: a2, moth: b4, beetle: e2, rat: d3, bat: c4, dragon: g6, genie: f3, ghost: b1, fairy: a6, gnome: d2}
players:
  - name: red
    at: a1
    cards: [book, chest]
to_move: red
moves:
  - f1:SW:a1
  - b1:EW:c1
  - d1:ES:c5
  - g6:NW:a1
