format: 1
title: Two Birds
rules: maze-puzzle
board: |
  ┌ ┌ ┬ ┐ ┬ ┘ ┐
  ─ ─ ┴ │ ─ └ └
  ├ │ ├ ┌ ┬ ├ ┤
  │ │ ┘ │ ┴ └ ─
  ├ ─ ┴ └ ┤ └ ┤
  ┘ └ ┐ │ ├ ┬ ┘
  └ ┌ ┴ ┴ ┴ ─ ┘
spare: SW
relics: {spider: f5, owl: c6, lizard: c4, moth: g6, beetle: spare, rat: a6, bat: e6, dragon: d7, genie: f6, ghost: e4, fairy: c2, gnome: f3}
players:
  - name: red
    at: g2
    cards: [skull]
    hidden_cards: 0
  - name: blue
    at: c4
    cards: [ring]
    hidden_cards: 0
to_move: red
puzzle:
  task: collect-and-block
  turns: 1
  tactics: [block, dual-purpose]
  unique: true
  grade: lesson
  note: "One push can open your way and close your rival's."
  solution:
    - g2:SW:g3
