format: 1
title: Feet on the Ground
rules: maze-puzzle
board: |
  ┌ └ ┬ ┬ ┬ └ ┐
  ┐ ─ │ ─ ├ ─ │
  ├ ┐ ├ ┤ ┬ ┘ ┤
  │ ┐ ┤ ─ ─ ┘ └
  ├ ┌ ┴ ┌ ┤ ┤ ┤
  ┐ ─ │ ┐ ┐ └ │
  └ │ ┴ ┐ ┴ ┌ ┘
spare: ESW
relics: {spider: d5, owl: f7, lizard: b1, moth: f3, beetle: b4, rat: f6, bat: c4, dragon: d3, genie: d1, ghost: e2, fairy: spare, gnome: f5}
players:
  - name: red
    at: g6
    cards: [rat, crown]
to_move: red
puzzle:
  task: finish
  turns: 3
  no_wrap: true
  unique: true
  grade: medium
  solution:
    - f7:ESW:f5
    - a4:NE:c3
    - b7:NE:a1
