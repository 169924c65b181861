format: 1
title: Sideways
rules: maze-puzzle
board: |
  ┌ ├ ┬ ┐ ┬ │ ┐
  ┘ ┘ ┐ ┐ │ ─ ┤
  ├ ─ ├ ─ ┬ ┌ ┤
  ─ │ └ ┬ ┌ └ ┐
  ├ ─ ┴ │ ┤ ┤ ┤
  ┴ └ ┘ ┌ │ ─ ┐
  └ ┘ ┴ ┘ ┴ │ ┘
spare: NES
relics: {spider: d2, owl: d7, lizard: g4, moth: f3, beetle: e4, rat: c2, bat: f5, dragon: a6, genie: g2, ghost: spare, fairy: b1, gnome: d4}
players:
  - name: red
    at: g4
    cards: [crown, dragon]
to_move: red
puzzle:
  task: finish
  turns: 3
  without_arrows: [b1, b7, d1, d7, f1, f7]
  tactics: [wrap]
  unique: true
  grade: hard
  solution:
    - a4:NES:c3
    - a2:SW:a6
    - a2:NES:a1
