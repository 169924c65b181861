# mazesolve play: {"blind": true, "bots": {"blue": "level3"}}
format: 1
title: Dealt with seed 11
rules: maze-puzzle
board: |
  ┌ ─ ┬ ┘ ┬ │ ┐
  ┴ ─ └ └ ┌ ┐ ┬
  ├ │ ├ ├ ┬ │ ┤
  ┌ ─ ├ ┐ │ ┴ └
  ├ ┐ ┴ ┐ ┤ ─ ┤
  │ ┌ ┌ ┐ │ │ └
  └ ┐ ┴ ┌ ┴ ┴ ┘
spare: NS
relics: {spider: d1, owl: g4, lizard: b7, moth: f2, beetle: d7, rat: b6, bat: c4, dragon: d3, genie: f4, ghost: g2, fairy: f7, gnome: a2}
players:
  - name: red
    at: a1
    cards: [crown, beetle, ghost]
    hidden_cards: 0
  - name: blue
    at: g7
    cards: [owl, keys, rat]
    hidden_cards: 0
to_move: red
moves:
  - d1:NS:d1  # hint
  - g2:NE:d3
  - d1:NSW:c1  # hint
  - f1:NE:g4
  - d1:ESW:c1
  - d1:NE:e3
