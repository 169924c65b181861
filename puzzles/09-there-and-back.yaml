format: 1
title: There and Back
rules: maze-puzzle
board: |
  ┌ ┌ ┬ └ ┬ ┌ ┐
  ┌ ┬ ┌ ─ ─ ┤ │
  ├ ┤ ├ ─ ┬ ┐ ┤
  ┐ ─ └ ├ ┌ ┬ ┐
  ├ ┐ ┴ │ ┤ ─ ┤
  │ ┐ ┐ └ │ ─ ┬
  └ ─ ┴ ┘ ┴ ─ ┘
spare: ES
relics: {spider: d1, owl: a2, lizard: spare, moth: f3, beetle: c4, rat: c6, bat: g6, dragon: d4, genie: f2, ghost: b2, fairy: f4, gnome: b3}
players:
  - name: red
    at: a4
    cards: [owl]
to_move: red
puzzle:
  task: finish
  turns: 2
  unique: true
  grade: easy
  note: "Collect the owl, then get home. The tile that your first push drops out is the one that you push in next."
  solution:
    - a4:NE:a2
    - b7:SW:a1
