format: 1
title: Last Defender
rules: maze-puzzle
board: |
  ┌ ┴ ┬ ┐ ┬ ─ ┐
  │ │ ┴ ─ │ ┌ ┘
  ├ ┤ ├ └ ┬ ┘ ┤
  ┐ │ │ │ ├ ┘ ┌
  ├ ├ ┴ │ ┤ ─ ┤
  └ └ ┘ ─ ├ ┘ ┐
  └ ┘ ┴ ┌ ┴ ─ ┘
spare: NW
relics: {spider: f2, owl: f3, lizard: g2, moth: d1, beetle: d3, rat: d7, bat: e4, dragon: b3, genie: e6, ghost: b1, fairy: c2, gnome: b5}
players:
  - name: red
    at: b5
  - name: yellow
    at: e7
  - name: blue
    at: f3
  - name: green
    at: a7
teams:
  - players: [red, blue]
    cards: []
  - players: [yellow, green]
    cards: []
to_move: red
puzzle:
  task: block
  turns: 1
  tactics: [block]
  unique: true
  grade: lesson
  note: "Green is home already, so yellow is about to win for their team."
  solution:
    - a6:NE:a1
