format: 1
title: Shut the Door
rules: maze-puzzle
board: |
  ┌ ─ ┬ ┌ ┬ ─ ┐
  ┬ ┐ ┌ └ ┴ ─ │
  ├ ┐ ├ ┘ ┬ ┘ ┤
  ├ ─ └ ┌ ┘ │ │
  ├ ┘ ┴ ┴ ┤ ─ ┤
  ┘ ─ └ ┌ │ ┘ ┤
  └ ─ ┴ │ ┴ ┬ ┘
spare: SW
relics: {spider: d3, owl: a6, lizard: spare, moth: c6, beetle: d2, rat: d6, bat: a4, dragon: f7, genie: e2, ghost: a2, fairy: d5, gnome: g6}
players:
  - name: red
    at: b4
    cards: []
  - name: blue
    at: g3
    cards: []
to_move: red
puzzle:
  task: block
  turns: 1
  tactics: [block]
  unique: true
  grade: lesson
  note: "Blue is one turn from home. Your push moves blue's maze too, and picks the spare that blue must use."
  solution:
    - g6:NE:a2
