format: 1
title: Lost Library
rules: maze-puzzle
board: |
  ┌ ┐ ┬ ┐ ┬ └ ┐
  ┌ ┌ ─ ├ │ ┴ ┴
  ├ │ ├ ─ ┬ ┴ ┤
  ┘ ─ └ │ ┴ ─ │
  ├ │ ┴ ─ ┤ ┤ ┤
  ┘ ┘ ┘ ┌ │ │ ┐
  └ └ ┴ ┌ ┴ ┘ ┘
spare: ES
relics: {spider: c6, owl: d6, lizard: a6, moth: d1, beetle: g6, rat: c4, bat: f3, dragon: g2, genie: f2, ghost: e4, fairy: d2, gnome: f5}
players:
  - name: red
    at: c6
    cards: [book]
to_move: red
puzzle:
  task: finish
  turns: 4
  tactics: [wrap]
  unique: true
  grade: hard
  solution:
    - b7:ES:b6
    - b7:SW:d7
    - d1:NW:c1
    - b7:ES:a1
