format: 1
title: Coronation
rules: maze-puzzle
board: |
  ┌ ┐ ┬ └ ┬ └ ┐
  ┌ ┬ ┌ ┤ ┬ │ ─
  ├ ┴ ├ ┐ ┬ ├ ┤
  │ ─ ─ │ ┘ └ └
  ├ ├ ┴ ┐ ┤ ┘ ┤
  ┘ ┌ │ ┘ │ │ ┌
  └ ─ ┴ ┌ ┴ │ ┘
spare: EW
relics: {spider: c2, owl: d5, lizard: d7, moth: f1, beetle: a6, rat: e4, bat: f3, dragon: b5, genie: b3, ghost: d2, fairy: e2, gnome: b2}
players:
  - name: red
    at: f5
    cards: [book, crown]
to_move: red
puzzle:
  task: finish
  turns: 5
  tactics: [wrap]
  unique: true
  grade: hard
  solution:
    - f1:EW:f6
    - f1:NS:d7
    - d1:EW:c1
    - g2:ES:c3
    - g2:ES:a1
