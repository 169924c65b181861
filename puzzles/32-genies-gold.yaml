format: 1
title: "Genie's Gold"
rules: maze-puzzle
board: |
  ┌ ┐ ┬ ┌ ┬ │ ┐
  └ ├ ┐ ┬ ┐ ┤ ─
  ├ ┐ ├ │ ┬ ─ ┤
  ┌ ─ └ └ ─ ┴ │
  ├ │ ┴ ┌ ┤ └ ┤
  ┤ ─ ─ └ ┬ ┌ │
  └ ─ ┴ ┐ ┴ └ ┘
spare: NW
relics: {spider: c4, owl: d4, lizard: d5, moth: d6, beetle: f5, rat: spare, bat: b2, dragon: f2, genie: e6, ghost: d2, fairy: f4, gnome: a6}
players:
  - name: red
    at: b6
    cards: [gold, genie]
to_move: red
puzzle:
  task: finish
  turns: 4
  tactics: [wrap]
  unique: true
  grade: hard
  solution:
    - d7:NW:b7
    - b1:NE:e1
    - f7:EW:e6
    - b1:EW:a1
