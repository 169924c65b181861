format: 1
title: "Genie's Wish"
rules: maze-puzzle
board: |
  ┌ ├ ┬ ─ ┬ ┐ ┐
  ┘ └ ┌ ├ └ │ ┬
  ├ ┐ ├ └ ┬ ┬ ┤
  ┐ │ └ ┌ ┌ ─ │
  ├ ┐ ┴ └ ┤ ─ ┤
  ├ ┐ ┐ ─ │ └ │
  └ ┴ ┴ │ ┴ ─ ┘
spare: NS
relics: {spider: e2, owl: d5, lizard: b6, moth: d4, beetle: e4, rat: b3, bat: d2, dragon: g2, genie: b1, ghost: a6, fairy: f3, gnome: b7}
players:
  - name: red
    at: f1
    cards: [genie, fairy]
    hidden_cards: 0
  - name: yellow
    at: b4
    cards: [lizard, spider]
    hidden_cards: 0
  - name: blue
    at: e5
    cards: [moth, beetle]
    hidden_cards: 0
to_move: red
puzzle:
  task: collect-and-block
  turns: 1
  tactics: [block, dual-purpose]
  unique: true
  grade: lesson
  solution:
    - g6:NS:b1
