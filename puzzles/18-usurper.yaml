format: 1
title: Usurper
rules: maze-puzzle
board: |
  ┌ ─ ┬ ┐ ┬ ┤ ┐
  ┬ ─ │ ─ │ ┌ └
  ├ ┌ ├ ┬ ┬ ┴ ┤
  ┌ ┘ │ ┬ ┘ │ │
  ├ │ ┴ ┘ ┤ ├ ┤
  └ ┐ └ │ │ └ ┐
  └ │ ┴ └ ┴ ┘ ┘
spare: NE
relics: {spider: a6, owl: b4, lizard: g6, moth: c6, beetle: b6, rat: a4, bat: f3, dragon: f1, genie: d3, ghost: f5, fairy: a2, gnome: d4}
players:
  - name: red
    at: g5
    cards: [crown]
    hidden_cards: 0
  - name: blue
    at: c3
    cards: []
to_move: red
puzzle:
  task: win
  turns: 2
  tactics: [block, dual-purpose, forced-win]
  unique: true
  grade: medium
  note: "If a pawn stands on your relic, a way there is enough, wherever you stop."
  solution:
    - g6:ES:a1
    - b1:NE:b1
    - b1:NS:a1
