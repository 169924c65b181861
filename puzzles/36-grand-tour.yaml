format: 1
title: Grand Tour
rules: maze-puzzle
board: |
  ┌ └ ┬ │ ┬ ┘ ┐
  ─ ┘ ┘ ┌ ─ ─ ─
  ├ ┴ ├ ┌ ┬ ┬ ┤
  │ ┘ ┐ │ ┐ ─ ┬
  ├ ├ ┴ │ ┤ ├ ┤
  ─ │ ┌ ┌ ┴ └ ┘
  └ ┘ ┴ ┘ ┴ ─ ┘
spare: NE
relics: {spider: d7, owl: b1, lizard: f1, moth: b4, beetle: c4, rat: d6, bat: f5, dragon: b3, genie: e6, ghost: b5, fairy: g4, gnome: f3}
players:
  - name: red
    at: b2
    cards: [map, gold, lizard, fairy, beetle, bat]
to_move: red
puzzle:
  task: finish
  turns: 7
  tactics: [pre-align]
  unique: true
  grade: very hard
  solution:
    - a2:ES:a3
    - d1:EW:e1
    - g2:SW:f1
    - g4:NW:f4
    - d1:NS:b4
    - d1:ES:f5
    - b1:EW:a1
