# mazesolve play: {"blind": true, "bots": {"green": "greedy"}}
format: 2
title: Dealt with seed 12
rules: {preset: labyrinth, walk_past: true}
board: |
  ┌ ┤ ┬ ┐ ┬ │ ┐
  ┘ │ ┘ ┘ └ │ ┌
  ├ ─ ├ │ ┬ ┐ ┤
  ┘ ─ └ ┴ ┤ │ ─
  ├ ┘ ┴ ┤ ┤ ┌ ┤
  ┘ ┌ ┌ ┬ │ ─ ┴
  └ ─ ┴ └ ┴ │ ┘
spare: NW
relics: {spider: d1, owl: b5, lizard: a6, moth: c4, beetle: g2, rat: b6, bat: g6, dragon: d6, genie: d4, ghost: d5, fairy: e4, gnome: b1}
players:
  - name: red
    at: a1
  - name: yellow
    at: g1
  - name: blue
    at: g7
  - name: green
    at: a7
teams:
  - players: [red, blue]
    cards: [moth, emerald, keys, beetle, gold, rat, lizard, skull, helmet, map, spider, sword]
  - players: [yellow, green]
    cards: [genie, gnome, chest, book, ring, bat, owl, ghost, fairy, crown, candelabra, dragon]
to_move: red
moves:
  - b1:ES:a1
  - b1:NS:g1
  - d1:ES:g7
  - b1:NE:d5
