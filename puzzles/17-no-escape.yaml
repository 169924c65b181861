format: 1
title: No Escape
rules: maze-puzzle
board: |
  ┌ ┌ ┬ ┌ ┬ ─ ┐
  ├ ─ ┬ └ ┐ └ ─
  ├ ┐ ├ ┤ ┬ ┐ ┤
  │ └ └ │ ─ ┬ ┌
  ├ ┐ ┴ ─ ┤ ┴ ┤
  ┘ ─ ┴ ┘ │ ─ │
  └ ─ ┴ ┐ ┴ ┘ ┘
spare: NW
relics: {spider: b1, owl: f3, lizard: e2, moth: f7, beetle: b5, rat: b3, bat: f4, dragon: c2, genie: f5, ghost: a2, fairy: d3, gnome: c6}
players:
  - name: red
    at: d4
    cards: [dragon]
    hidden_cards: 0
  - name: blue
    at: a5
    cards: [emerald]
    hidden_cards: 0
to_move: red
puzzle:
  task: win
  turns: 2
  tactics: [forced-win]
  unique: true
  grade: medium
  note: "Collect the dragon so that no push of blue's can cut you off from home."
  solution:
    - b7:NE:c2
    - a2:ES:e5
    - d7:NS:a1
