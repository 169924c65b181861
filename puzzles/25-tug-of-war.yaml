format: 1
title: Tug of War
rules: maze-puzzle
board: |
  ┌ ─ ┬ │ ┬ ─ ┐
  └ ┌ ─ │ ─ ┌ ├
  ├ ┌ ├ ─ ┬ ┬ ┤
  ┴ │ ┘ ┘ ┴ ┌ ├
  ├ ┌ ┴ ─ ┤ ┌ ┤
  ┐ ├ ─ ┘ │ └ ┐
  └ ┌ ┴ ─ ┴ ┐ ┘
spare: SW
relics: {spider: b2, owl: g6, lizard: d4, moth: a2, beetle: f6, rat: b3, bat: f3, dragon: e4, genie: g4, ghost: b6, fairy: g2, gnome: a4}
players:
  - name: red
    at: g1
    cards: []
  - name: blue
    at: a5
    cards: []
to_move: red
puzzle:
  task: win
  turns: 2
  tactics: [block, forced-win]
  unique: true
  grade: hard
  solution:
    - a4:NE:g2
    - b1:NES:e1
    - a2:NE:a1
