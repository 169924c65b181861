format: 1
title: Off the Edge
rules: {preset: maze-puzzle, return_home: false}
board: |
  ┌ ┘ ┬ │ ┬ ├ ┐
  └ ┐ ┌ ┌ │ ┌ ├
  ├ │ ├ ─ ┬ ┬ ┤
  ┐ │ ├ ┘ ┌ ┤ ├
  ├ │ ┴ ┌ ┤ └ ┤
  ┌ ┘ ┐ ┐ │ │ ─
  └ ─ ┴ ─ ┴ ┘ ┘
spare: NS
relics: {spider: a6, owl: d6, lizard: e4, moth: a4, beetle: b6, rat: d4, bat: f3, dragon: g2, genie: c4, ghost: f1, fairy: g4, gnome: f4}
players:
  - name: red
    at: a4
    cards: [crown]
to_move: red
puzzle:
  task: finish
  turns: 1
  tactics: [wrap]
  unique: true
  grade: lesson
  note: "A pawn that is pushed off the board comes back on at the far side, on the tile that came in."
  solution:
    - g4:NS:c3
