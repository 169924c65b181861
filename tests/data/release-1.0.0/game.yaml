# The kitchen table, with news of cards
board: |
  .-.|.1.
  4-777|9
  .3.6.1.
  11||4||
  .7.8.|.
  72|3733
  .|.-.7.
spare: NES
last_slide: f7
players:
  - {name: red, at: a2, cards: [b6], hidden_cards: 9}
  - {name: blue, at: g4, hidden_cards: 11}
moves:
  - g6:ESW:b3
  - left blue 10
  - b1:NE:g3
  - d1:NS:b3
  - b7:NS:g5
  - tile d4 SW
  - pawn blue g5
