format: 1
title: "Dragon's Tale"
rules: maze-puzzle
board: |
  ┌ ─ ┬ │ ┬ ┐ ┐
  ┐ ─ ┴ ─ ┐ │ ┌
  ├ ┤ ├ └ ┬ │ ┤
  ┌ ┘ ┴ ┌ ┬ ┌ ┴
  ├ ─ ┴ ┌ ┤ ┌ ┤
  ┘ │ ─ ┌ ─ │ └
  └ ┘ ┴ │ ┴ ┘ ┘
spare: NES
relics: {spider: f5, owl: f7, lizard: d5, moth: b4, beetle: b7, rat: e2, bat: g4, dragon: c2, genie: e4, ghost: c4, fairy: b3, gnome: spare}
players:
  - name: red
    at: b1
    cards: [book, dragon]
    hidden_cards: 0
  - name: blue
    at: c7
    cards: [emerald, crown]
    hidden_cards: 0
to_move: red
puzzle:
  task: win
  turns: 3
  tactics: [forced-win]
  unique: true
  grade: very hard
  solution:
    - d1:ESW:c1
    - b1:NS:c7
    - a2:NE:d2
    - b1:NE:a7
    - b1:EW:a1
