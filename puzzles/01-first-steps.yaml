format: 1
title: First Steps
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
puzzle:
  task: finish
  turns: 1
  unique: true
  grade: lesson
  note: "Push, then walk. Your pawn rides its tile, so a push can carry it to a better corridor."
  solution:
    - b1:NE:a5
