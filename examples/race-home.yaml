# Both have taken their last card, and blue is one turn from home.
board: |
  .-.7.7.
  1-643||
  .4.3.|.
  -9337||
  .1.7.9.
  288|91-
  .-.3.7.
spare: straight
last_slide: a4
players:
  - {name: red, at: e5, cards: []}
  - {name: blue, at: f7, cards: []}
