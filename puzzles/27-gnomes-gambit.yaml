format: 1
title: "Gnome's Gambit"
rules: maze-puzzle
board: |
  ┌ ─ ┬ ┤ ┬ ├ ┐
  ┌ │ ┐ ─ │ ┐ ┘
  ├ ┐ ├ │ ┬ ┌ ┤
  └ ┴ ┤ ─ │ ─ ┐
  ├ ┬ ┴ │ ┤ └ ┤
  ┘ └ ┬ ─ ┐ ┌ ┌
  └ ┘ ┴ ┌ ┴ │ ┘
spare: EW
relics: {spider: d7, owl: c2, lizard: a4, moth: f5, beetle: b7, rat: f3, bat: d1, dragon: b5, genie: b4, ghost: c6, fairy: f1, gnome: c4}
players:
  - name: red
    at: c1
    cards: [gnome, map]
    hidden_cards: 0
  - name: blue
    at: d4
    cards: []
to_move: red
puzzle:
  task: win
  turns: 3
  tactics: [block, dual-purpose, forced-win]
  unique: true
  grade: hard
  solution:
    - g2:NS:c4
    - g2:NE:d4
    - b7:NS:a3
    - b7:NS:d4
    - a2:NS:a1
