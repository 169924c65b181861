# The least a player types, one key a tile. Red's card is two turns away if blue doesn't interfere.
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
  - "board ||1 4-777|9 361 11||4|| 78| 72|3733 |-7 4"
  - turn red
  - f1:NES:a2
