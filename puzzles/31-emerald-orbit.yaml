format: 1
title: Emerald Orbit
rules: maze-puzzle
board: |
  ┌ │ ┬ ┘ ┬ ┐ ┐
  ─ ┌ ┴ ─ │ ─ │
  ├ ┌ ├ │ ┬ └ ┤
  ┐ └ ┐ └ └ ┤ ┌
  ├ └ ┴ ┤ ┤ └ ┤
  ─ ┤ ┤ ┐ │ ─ ┘
  └ ─ ┴ │ ┴ ┤ ┘
spare: NE
relics: {spider: b2, owl: spare, lizard: d6, moth: f1, beetle: f3, rat: b5, bat: c2, dragon: b6, genie: c6, ghost: d5, fairy: f4, gnome: f7}
players:
  - name: red
    at: f7
    cards: [emerald, owl]
to_move: red
puzzle:
  task: finish
  turns: 3
  tactics: [wrap]
  unique: true
  grade: hard
  solution:
    - b7:NE:e5
    - d7:EW:b7
    - b1:NW:a1
