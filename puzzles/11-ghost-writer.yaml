format: 1
title: Ghost Writer
rules: {preset: maze-puzzle, free_order: true}
board: |
  ┌ ┤ ┬ └ ┬ │ ┐
  ┌ ├ ─ └ ┌ ┤ └
  ├ ┘ ├ ─ ┬ ├ ┤
  ┌ ─ ┌ └ │ ┤ ┌
  ├ │ ┴ ┌ ┤ ─ ┤
  ─ ┤ └ ─ ─ └ └
  └ ─ ┴ └ ┴ │ ┘
spare: NE
relics: {spider: a2, owl: d4, lizard: d5, moth: d2, beetle: d1, rat: c6, bat: b2, dragon: f2, genie: f4, ghost: b1, fairy: f3, gnome: b6}
players:
  - name: red
    at: d1
    cards: [ghost, book]
to_move: red
puzzle:
  task: finish
  turns: 3
  unique: true
  grade: easy
  note: Either card may come first.
  solution:
    - d1:SW:c1
    - b1:ES:b2
    - g2:EW:a1
