format: 1
title: Night Owl
rules: {preset: maze-puzzle, return_home: false}
board: |
  ┌ │ ┬ ─ ┬ ┌ ┐
  ┴ │ ├ ┐ ─ ┐ ┘
  ├ ─ ├ ┴ ┬ ┐ ┤
  ┌ └ ─ ┐ └ ─ ┐
  ├ │ ┴ │ ┤ │ ┤
  ┐ ┌ ─ └ └ ┌ ┬
  └ ┬ ┴ ┌ ┴ ┴ ┘
spare: NS
relics: {spider: a4, owl: e4, lizard: g4, moth: d7, beetle: f3, rat: g2, bat: c2, dragon: f7, genie: d3, ghost: g6, fairy: a2, gnome: b7}
players:
  - name: red
    at: a5
    cards: [owl]
to_move: red
puzzle:
  task: finish
  turns: 2
  tactics: [wrap]
  unique: true
  grade: easy
  note: The first turn collects nothing. Use it to prepare the second.
  solution:
    - a6:NS:b7
    - b1:NES:e4
