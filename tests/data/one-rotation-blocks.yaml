# Only a4:EW stops red from getting home, and the more closed a4:NS allows the same walk to a5.
format: 1
rules: maze-puzzle
board: |
  ┌ └ ┬ ─ ┬ ├ ┐
  │ ┘ │ ┬ ┌ ┘ └
  ├ ├ ├ ┬ ┬ ├ ┤
  ─ ┘ ┌ │ ─ ─ ┘
  ├ ┘ ┴ ┘ ┤ ─ ┤
  ┐ │ ┐ ┘ ┬ ┘ │
  └ ┌ ┴ ┌ ┴ │ ┘
spare: NS
last_slide: b7
players:
  - name: red
    at: c1
    cards: []
  - name: blue
    at: b5
    hidden_cards: 1
to_move: blue
