format: 1
title: Think Ahead
rules: {preset: maze-puzzle, return_home: false}
board: |
  ┌ ┤ ┬ └ ┬ ─ ┐
  └ ┘ │ ┌ ┤ │ ─
  ├ ┐ ├ ─ ┬ │ ┤
  ┴ ─ │ ┤ ┐ └ │
  ├ └ ┴ │ ┤ ┐ ┤
  ─ ├ ┘ ┌ ┌ ┐ ┤
  └ ┌ ┴ ┐ ┴ ┐ ┘
spare: EW
relics: {spider: f7, owl: b7, lizard: f4, moth: d7, beetle: a2, rat: d2, bat: d4, dragon: a4, genie: g6, ghost: e2, fairy: b1, gnome: b6}
players:
  - name: red
    at: d6
    cards: [spider, gnome]
to_move: red
puzzle:
  task: finish
  turns: 2
  tactics: [pre-align]
  unique: true
  grade: medium
  note: More than one push reaches the spider. Only one of the arrows leaves the gnome within reach.
  solution:
    - a6:EW:f7
    - d7:NES:c6
