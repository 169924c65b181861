# Solitaire as it is played: only the top card is face up.
board: |
  ┌ ─ ┬ ┘ ┬ ┐ ┐
  ┐ ┬ └ ─ ┌ │ │
  ├ └ ├ ┴ ┬ ─ ┤
  ┘ ├ ┌ └ ─ ┐ ─
  ├ ─ ┴ ├ ┤ ┐ ┤
  ─ ─ ┐ ┐ ┐ ┐ ─
  └ ─ ┴ ├ ┴ ├ ┘
spare: NE
relics: {spider: d4, owl: a2, lizard: e6, moth: a4, beetle: c2, rat: f4, bat: b4, dragon: d7, genie: f7, ghost: d5, fairy: d3, gnome: b2}
players:
  - name: red
    at: a1
    cards: [keys]
    hidden_cards: 11
to_move: red
