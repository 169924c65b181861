format: 1
title: Buried Jewel
rules: maze-puzzle
board: |
  ┌ │ ┬ ┐ ┬ ┘ ┐
  │ ┘ ┐ ─ ─ ┘ └
  ├ ├ ├ ─ ┬ │ ┤
  ┐ ├ ┴ ─ ┴ ┌ ─
  ├ │ ┴ ┌ ┤ ─ ┤
  ┌ ┐ ┘ └ ├ ┌ ─
  └ ─ ┴ ┬ ┴ ┌ ┘
spare: NE
relics: {spider: d1, owl: f1, lizard: f6, moth: d5, beetle: f7, rat: b2, bat: e4, dragon: c4, genie: b3, ghost: e6, fairy: d7, gnome: b4}
players:
  - name: red
    at: f3
    cards: [emerald]
to_move: red
puzzle:
  task: finish
  turns: 3
  unique: true
  grade: hard
  solution:
    - f1:NE:f4
    - g4:ES:e5
    - b7:SW:a1
