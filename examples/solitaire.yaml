# A solitaire deal with the order of all twelve cards known, so it has a par.
board: |
  ┌ ┐ ┬ ┐ ┬ │ ┐
  ┐ │ ┴ ├ ┘ ┐ ┌
  ├ ─ ├ ─ ┬ └ ┤
  ┤ ┴ ─ │ │ │ │
  ├ └ ┴ ┘ ┤ └ ┤
  └ ┐ ┌ │ └ ┬ ┤
  └ ┘ ┴ ─ ┴ ┌ ┘
spare: NS
relics: {spider: f7, owl: d5, lizard: a2, moth: a6, beetle: f3, rat: g2, bat: b4, dragon: a4, genie: d2, ghost: c2, fairy: f6, gnome: g6}
players:
  - name: red
    at: a1
    cards: [ghost, book, gnome, dragon, sword, moth, ring, skull, candelabra, emerald, bat, rat]
to_move: red
