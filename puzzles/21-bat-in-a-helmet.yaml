format: 1
title: Bat in a Helmet
rules: maze-puzzle
board: |
  ┌ ┌ ┬ ─ ┬ ┴ ┐
  │ ─ ─ └ ┴ ┌ ┴
  ├ └ ├ ┌ ┬ └ ┤
  ┘ ─ ─ ─ ┴ ┐ ┐
  ├ ┐ ┴ ─ ┤ ┐ ┤
  │ ┘ ┌ ─ ├ ├ └
  └ ┐ ┴ └ ┴ ─ ┘
spare: NS
relics: {spider: b6, owl: d7, lizard: f2, moth: b5, beetle: g6, rat: d2, bat: e2, dragon: f1, genie: e6, ghost: e4, fairy: g2, gnome: f6}
players:
  - name: red
    at: g4
    cards: [helmet, bat]
to_move: red
puzzle:
  task: finish
  turns: 3
  tactics: [pre-align]
  unique: true
  grade: medium
  solution:
    - g6:NS:e7
    - g4:NS:e2
    - b7:NW:a1
