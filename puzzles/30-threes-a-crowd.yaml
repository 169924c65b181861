format: 1
title: "Three's a Crowd"
rules: maze-puzzle
board: |
  ┌ ┤ ┬ └ ┬ ┌ ┐
  ┌ ┐ ─ │ │ ┌ ─
  ├ ┤ ├ ┌ ┬ ┐ ┤
  ┘ ┐ └ └ │ │ │
  ├ ┘ ┴ ┘ ┤ ┤ ┤
  ─ ┴ │ ─ └ ┌ ─
  └ ├ ┴ └ ┴ ─ ┘
spare: NSW
relics: {spider: d3, owl: c4, lizard: a4, moth: d5, beetle: f2, rat: b5, bat: b3, dragon: b1, genie: b7, ghost: f5, fairy: b6, gnome: spare}
players:
  - name: red
    at: a3
    cards: [map]
    hidden_cards: 0
  - name: yellow
    at: c3
    cards: [skull]
    hidden_cards: 0
  - name: blue
    at: b6
    cards: [rat]
    hidden_cards: 0
to_move: red
puzzle:
  task: win
  turns: 2
  tactics: [forced-win]
  unique: true
  grade: hard
  solution:
    - g2:NES:a3
    - b1:NE:b1
    - b1:NES:c4
    - a2:NES:a1
