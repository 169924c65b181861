format: 1
title: "Spider's Thread"
rules: maze-puzzle
board: |
  ┌ ┴ ┬ ┘ ┬ ┬ ┐
  ┬ ┬ ┌ ┘ │ ─ │
  ├ ┘ ├ │ ┬ ┌ ┤
  └ ─ ─ ┐ └ ┘ │
  ├ ─ ┴ ┬ ┤ ┘ ┤
  └ ┐ ─ └ └ │ └
  └ ┌ ┴ ├ ┴ │ ┘
spare: EW
relics: {spider: b3, owl: f5, lizard: d2, moth: e4, beetle: b7, rat: g6, bat: d5, dragon: b2, genie: f1, ghost: d7, fairy: b1, gnome: a2}
players:
  - name: red
    at: g4
    cards: [spider]
    hidden_cards: 0
  - name: blue
    at: a5
    cards: [dragon]
    hidden_cards: 0
to_move: red
puzzle:
  task: win
  turns: 2
  tactics: [wrap, forced-win]
  unique: true
  grade: easy
  solution:
    - a4:NS:b3
    - b1:NS:b3
    - b1:SW:a1
