format: 1
rules: {preset: maze-puzzle, return_home: false}
board: |
  ┌ │ ┬ ┌ ┬ │ ┐
  ┐ ─ ┴ ─ │ ├ └
  ├ ┤ ├ ─ ┬ │ ┤
  │ ┐ │ │ ┤ ┐ ┐
  ├ ┐ ┴ ┌ ┤ ┘ ┤
  ┤ └ ┌ │ ┐ ─ ┌
  └ ┐ ┴ ┘ ┴ ┬ ┘
spare: NE
relics: {spider: c6, owl: b7, lizard: spare, moth: b6, beetle: e6, rat: b4, bat: c2, dragon: f7, genie: f2, ghost: e4, fairy: b3, gnome: a6}
players:
  - name: red
    at: b2
    cards: [ring]
to_move: red
moves:
  - g6 NE
