# Positions as release 1.0 reads and writes them. Every later release must open them. Do not edit.
format: 1
title: "Zoë: round 2"
rules: {preset: labyrinth, slide_limit: 25, scoring: {bonus: 0}}
board: |
  ┌ ┐ ┬ ┐ ┬ │ ┐
  ┐ │ ┴ ├ ┘ ┐ ┌
  ├ ─ ├ ─ ┬ └ ┤
  ┤ ┴ ─ │ │ │ │
  ├ └ ┴ ┘ ┤ └ ┤
  └ ┐ ┌ │ └ ┬ ┤
  └ ┘ ┴ ─ ┴ ┌ ┘
spare: NS
last_slide: d1
relics: {spider: f7, owl: d5, lizard: a2, moth: a6, beetle: f3, rat: g2, bat: b4, dragon: a4, genie: d2, ghost: c2, fairy: f6, gnome: g6}
players:
  - name: red
    at: a1
    cards: [owl, keys]
    hidden_cards: 9
    collected: [map]
  - name: "007"
    home: g1
    at: g1
    hidden_cards: 12
to_move: red
slides_made: 4
moves:
  - b1:NS:a1
  - "left 007 3"
  - "card 007 crown"
  - tile d4 SW
  - pawn 007 g5
---
top_left: yellow
board: [.-.|.1., 4-777|9, .3.6.1., 11||4||, .7.8.|., 72|3733, .|.-.7.]
spare: 4
relics: {grail: spare}
players: [red, yellow, blue, green]
teams:
  - {players: [red, blue], cards: [grail, b6], hidden_cards: 10}
  - {players: [yellow, green]}
to_move: blue
---
format: 1
rules: maze-puzzle
board: |
  ┌ ┐ ┬ ┐ ┬ │ ┐
  ┐ │ ┴ ├ ┘ ┐ ┌
  ├ ─ ├ ─ ┬ └ ┤
  ┤ ┴ ─ │ │ │ │
  ├ └ ┴ ┘ ┤ └ ┤
  └ ┐ ┌ │ └ ┬ ┤
  └ ┘ ┴ ─ ┴ ┌ ┘
spare: NS
players:
  - name: red
    at: a1
    cards: []
slides_made: 14
finished_by: red
