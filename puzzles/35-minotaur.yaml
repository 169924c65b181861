format: 1
title: Minotaur
rules: maze-puzzle
board: |
  ┌ │ ┬ ┘ ┬ ─ ┐
  ─ ┌ ┐ ─ ─ ┌ ─
  ├ ─ ├ │ ┬ │ ┤
  └ └ ├ ┌ ┌ ├ ┘
  ├ ├ ┴ ┐ ┤ │ ┤
  ├ ┐ ┌ ┤ ┘ │ ┴
  └ ┌ ┴ ┌ ┴ │ ┘
spare: NE
relics: {spider: b6, owl: d5, lizard: e6, moth: d1, beetle: e4, rat: d4, bat: f4, dragon: c4, genie: b5, ghost: d6, fairy: g6, gnome: a6}
players:
  - name: red
    at: b4
    cards: [fairy, lizard, gnome]
to_move: red
puzzle:
  task: finish
  turns: 6
  tactics: [wrap]
  unique: true
  grade: very hard
  solution:
    - b1:NE:c6
    - a6:ES:d6
    - d7:NEW:d7
    - f1:NW:f7
    - b1:NS:b7
    - b1:NW:a1
