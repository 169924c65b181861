---
format: 1
title: "Game 1, deal 0 of seed 3: red is greedy, blue is casual"
rules: maze-puzzle
board: |
  ┌ │ ┬ ─ ┬ ┘ ┐
  ┐ ┤ ─ ─ │ ┌ │
  ├ └ ├ └ ┬ │ ┤
  └ ┘ ─ ┴ ├ ┤ ┐
  ├ ┴ ┴ ┐ ┤ ─ ┤
  └ ├ ─ ┘ └ ─ ┐
  └ ┌ ┴ │ ┴ ┘ ┘
spare: ES
relics: {spider: f1, owl: d5, lizard: f7, moth: a4, beetle: e6, rat: b7, bat: b2, dragon: b5, genie: b6, ghost: e4, fairy: d4, gnome: f4}
players:
  - name: red
    at: a1
    cards: [moth, crown]
    hidden_cards: 0
  - name: blue
    at: g7
    cards: [candelabra, book]
    hidden_cards: 0
to_move: red
moves:
  - g2:SW:a4
  - f7:ES:f7
  - a4:NW:c3
  - g6:NE:f7
  - g2:NW:c1
  - f1:ESW:c4
  - b7:NE:a1
---
format: 1
title: "Game 2, deal 0 of seed 3: red is casual, blue is greedy"
rules: maze-puzzle
board: |
  ┌ │ ┬ ─ ┬ ┘ ┐
  ┐ ┤ ─ ─ │ ┌ │
  ├ └ ├ └ ┬ │ ┤
  └ ┘ ─ ┴ ├ ┤ ┐
  ├ ┴ ┴ ┐ ┤ ─ ┤
  └ ├ ─ ┘ └ ─ ┐
  └ ┌ ┴ │ ┴ ┘ ┘
spare: ES
relics: {spider: f1, owl: d5, lizard: f7, moth: a4, beetle: e6, rat: b7, bat: b2, dragon: b5, genie: b6, ghost: e4, fairy: d4, gnome: f4}
players:
  - name: red
    at: a1
    cards: [moth, crown]
    hidden_cards: 0
  - name: blue
    at: g7
    cards: [candelabra, book]
    hidden_cards: 0
to_move: red
moves:
  - g2:NW:a4
  - d1:NW:c5
  - a6:EW:b4
  - a6:NE:b6
  - d7:EW:a3
  - b1:SW:c7
  - f7:ES:b3
  - a2:ES:c7
  - g4:NW:c3
  - d1:ES:d5
  - f7:EW:a1
