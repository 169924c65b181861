format: 1
title: "Lizard's Leap"
rules: maze-puzzle
board: |
  ┌ ─ ┬ ┌ ┬ ┐ ┐
  ┌ ┤ ─ ┌ ┐ ┤ ┌
  ├ └ ├ ┌ ┬ ┴ ┤
  ─ ┌ ─ └ ─ ┘ ┌
  ├ └ ┴ ─ ┤ ┌ ┤
  ┐ ├ ─ ┴ │ ┴ ┌
  └ │ ┴ ─ ┴ │ ┘
spare: NS
relics: {spider: b5, owl: g6, lizard: d4, moth: d2, beetle: d1, rat: b3, bat: d6, dragon: f3, genie: f2, ghost: b2, fairy: f6, gnome: b6}
players:
  - name: red
    at: a4
    cards: [lizard]
to_move: red
puzzle:
  task: finish
  turns: 2
  tactics: [wrap]
  unique: true
  grade: easy
  solution:
    - g4:NS:c4
    - a2:EW:a1
