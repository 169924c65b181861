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
  - g6:ESW:b3
  - push f7 NW
  - pawn blue g3
  - "board 1|1 48777|9 |61 11||4|| 783 2|37378 |-3 1"
  - pawn red b4
  - left red 9
  - left blue 10
  - turn red b1 7
  - d1:ES:b4
  - d1:NS:g3
  - card red witch a2
  - f1:NW:a2  # hint
