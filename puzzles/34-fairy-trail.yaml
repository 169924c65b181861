format: 1
title: Fairy Trail
rules: maze-puzzle
board: |
  ┌ ├ ┬ └ ┬ │ ┐
  └ │ ┘ ┤ ┌ ┐ ─
  ├ ┘ ├ └ ┬ ┌ ┤
  ┌ │ ┘ ┬ ├ ┌ ├
  ├ ┌ ┴ ─ ┤ ─ ┤
  │ ─ ┐ ├ ┘ └ │
  └ ─ ┴ ┘ ┴ ─ ┘
spare: EW
relics: {spider: c6, owl: d1, lizard: f3, moth: f2, beetle: a2, rat: d3, bat: d6, dragon: d4, genie: b1, ghost: d2, fairy: e4, gnome: g4}
players:
  - name: red
    at: a6
    cards: [helmet, fairy, owl]
to_move: red
puzzle:
  task: finish
  turns: 4
  tactics: [pre-align]
  unique: true
  grade: very hard
  solution:
    - a6:EW:e7
    - d1:NS:e4
    - d1:SW:d3
    - b1:SW:a1
