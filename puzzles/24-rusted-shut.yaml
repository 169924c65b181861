format: 1
title: Rusted Shut
rules: maze-puzzle
board: |
  ┌ │ ┬ ├ ┬ ┘ ┐
  └ │ ─ ├ ─ │ ┤
  ├ │ ├ ┌ ┬ ┐ ┤
  ┘ ┘ ─ │ ┐ ─ ┤
  ├ │ ┴ ┌ ┤ ┐ ┤
  ┴ ─ └ └ │ └ ┐
  └ ┌ ┴ ┌ ┴ ┌ ┘
spare: NSW
relics: {spider: a4, owl: f6, lizard: f7, moth: c6, beetle: g6, rat: d3, bat: d2, dragon: g4, genie: d1, ghost: g2, fairy: a6, gnome: spare}
players:
  - name: red
    at: d3
    cards: [owl, helmet]
to_move: red
puzzle:
  task: finish
  turns: 4
  without_arrows: [a4, d1, d7, g4]
  no_wrap: true
  unique: true
  grade: hard
  solution:
    - f7:NES:f5
    - f7:NW:e7
    - b1:EW:d1
    - g2:ES:a1
