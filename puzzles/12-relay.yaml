format: 1
title: Relay
rules: maze-puzzle
board: |
  ┌ ┘ ┬ ─ ┬ ─ ┐
  └ ─ │ ─ ┘ ┐ │
  ├ ┌ ├ └ ┬ ┬ ┤
  ─ ┐ ┴ ┤ ┐ ┤ │
  ├ │ ┴ └ ┤ ┘ ┤
  └ ─ ├ ┌ └ ┌ │
  └ ─ ┴ ┘ ┴ ┬ ┘
spare: NW
relics: {spider: d3, owl: e2, lizard: b3, moth: e6, beetle: f6, rat: d5, bat: c6, dragon: d4, genie: f4, ghost: f3, fairy: c4, gnome: f7}
players:
  - name: red
    at: a2
  - name: yellow
    at: b7
  - name: blue
    at: f6
  - name: green
    at: a7
teams:
  - players: [red, blue]
    cards: []
  - players: [yellow, green]
    cards: []
to_move: red
puzzle:
  task: win
  turns: 2
  tactics: [forced-win]
  unique: true
  grade: easy
  note: "Each partner has one turn to get home, and yellow pushes in between."
  solution:
    - f1:NE:a1
    - f1:NSW:d7
    - b1:NE:g7
