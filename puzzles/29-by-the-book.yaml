format: 1
title: By the Book
rules: maze-puzzle
board: |
  ┌ ┬ ┬ ─ ┬ ─ ┐
  ┘ ─ └ ─ ┐ └ ┘
  ├ ┌ ├ ┤ ┬ └ ┤
  └ ─ ┘ │ ┌ │ ┘
  ├ ┐ ┴ ┬ ┤ ┐ ┤
  ┘ │ │ ┘ ─ ┤ ┤
  └ ─ ┴ ├ ┴ ─ ┘
spare: NW
relics: {spider: a2, owl: f3, lizard: f2, moth: b3, beetle: c2, rat: a4, bat: d7, dragon: f6, genie: d5, ghost: g6, fairy: b1, gnome: d3}
players:
  - name: red
    at: f2
  - name: yellow
    at: b2
  - name: blue
    at: d1
  - name: green
    at: c2
teams:
  - players: [red, blue]
    cards: [book]
    hidden_cards: 0
  - players: [yellow, green]
    cards: [skull]
    hidden_cards: 0
to_move: red
puzzle:
  task: win
  turns: 3
  tactics: [forced-win]
  unique: true
  grade: hard
  solution:
    - d7:NE:c1
    - b1:NS:a3
    - a2:EW:g7
    - b7:NE:g2
    - b7:NS:a1
