format: 1
title: Long Way Home
rules: maze-puzzle
board: |
  ┌ ┬ ┬ │ ┬ ─ ┐
  ┤ │ └ ┴ ─ └ ├
  ├ ┘ ├ ┌ ┬ ─ ┤
  ┴ │ ┐ ┘ │ ┌ ┌
  ├ ┌ ┴ ┘ ┤ └ ┤
  │ ─ ┌ ┐ ┐ ┘ ─
  └ ┘ ┴ ┤ ┴ │ ┘
spare: EW
relics: {spider: e6, owl: f5, lizard: d4, moth: f2, beetle: c2, rat: c4, bat: a2, dragon: g2, genie: d2, ghost: a4, fairy: d7, gnome: b1}
players:
  - name: red
    at: d7
    cards: []
to_move: red
puzzle:
  task: finish
  turns: 1
  tactics: [wrap]
  unique: true
  grade: lesson
  solution:
    - d1:EW:a1
