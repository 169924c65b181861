format: 1
title: Quiet Move
rules: maze-puzzle
board: |
  ┌ ┐ ┬ ─ ┬ ─ ┐
  ┴ └ ┘ │ ┬ ┘ ┬
  ├ │ ├ ├ ┬ ┤ ┤
  │ ─ ┘ ─ ┘ ┐ │
  ├ ┌ ┴ └ ┤ ┐ ┤
  └ ┘ └ ┴ │ ┌ └
  └ ┘ ┴ ─ ┴ ─ ┘
spare: EW
relics: {spider: f5, owl: e4, lizard: g6, moth: c2, beetle: b5, rat: b6, bat: d3, dragon: f3, genie: d6, ghost: a2, fairy: e2, gnome: g2}
players:
  - name: red
    at: g6
    cards: []
  - name: blue
    at: b1
    cards: []
to_move: red
puzzle:
  task: win
  turns: 2
  tactics: [forced-win]
  unique: true
  grade: medium
  solution:
    - b1:NS:g2
    - d1:NE:b3
    - a2:NS:a1
