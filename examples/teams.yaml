# Two against two. Partners sit opposite and share a deck; red sees only its team's top card.
board: |
  ┌ │ ┬ ─ ┬ ┘ ┐
  ┐ ┤ ─ ─ │ ┌ │
  ├ └ ├ └ ┬ │ ┤
  └ ┘ ─ ┴ ├ ┤ ┐
  ├ ┴ ┴ ┐ ┤ ─ ┤
  └ ├ ─ ┘ └ ─ ┐
  └ ┌ ┴ │ ┴ ┘ ┘
spare: ES
relics: {spider: f1, owl: d5, lizard: f7, moth: a4, beetle: e6, rat: b7, bat: b2, dragon: b5, genie: b6, ghost: e4, fairy: d4, gnome: f4}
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
    cards: [moth]
    hidden_cards: 11
  - players: [yellow, green]
    hidden_cards: 12
to_move: red
