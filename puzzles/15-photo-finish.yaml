format: 1
title: Photo Finish
rules: maze-puzzle
board: |
  ┌ │ ┬ ┤ ┬ ┐ ┐
  ─ ┴ ├ ┌ │ ─ ┘
  ├ ┘ ├ ┐ ┬ ─ ┤
  ┘ ┌ │ │ ┘ │ ┬
  ├ ┐ ┴ ┌ ┤ ┌ ┤
  ┌ ┌ ┌ ┤ ┐ ├ │
  └ └ ┴ │ ┴ ─ ┘
spare: NS
relics: {spider: b5, owl: d2, lizard: f5, moth: f1, beetle: b3, rat: d3, bat: d1, dragon: f6, genie: b2, ghost: d6, fairy: g4, gnome: c2}
players:
  - name: red
    at: b3
  - name: yellow
    at: a4
  - name: blue
    at: g5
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
  tactics: [block, forced-win]
  unique: true
  grade: easy
  solution:
    - a2:NS:a1
    - g6:ES:a4
    - a4:NE:g7
