format: 1
title: Beetle Trap
rules: maze-puzzle
board: |
  ┌ ┘ ┬ │ ┬ ┴ ┐
  └ ┌ │ ┘ ┴ ┴ │
  ├ ┘ ├ └ ┬ ─ ┤
  ┌ ┌ ├ ┘ ┌ ─ │
  ├ │ ┴ ┌ ┤ │ ┤
  ┘ ┌ │ ┤ ┐ ├ ┘
  └ ─ ┴ └ ┴ │ ┘
spare: EW
relics: {spider: a6, owl: a4, lizard: e6, moth: d7, beetle: g6, rat: b3, bat: f1, dragon: e2, genie: f6, ghost: f2, fairy: d6, gnome: c4}
players:
  - name: red
    at: d7
    cards: [moth, bat]
    hidden_cards: 0
  - name: blue
    at: f4
    cards: [beetle, owl]
    hidden_cards: 0
to_move: red
puzzle:
  task: block
  turns: 1
  tactics: [block]
  unique: true
  grade: lesson
  solution:
    - g4:NS:d5
