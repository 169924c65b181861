"""Position files: reading them as people type them, writing them, and saving games in them.

`loading` takes a file through five steps, and every line keeps its number on the way:

    decoding   bytes to lines
    splitting  lines to one document for each position, without the chat round it (with `keys`)
    repair     a document to the YAML that it means
    nodes      YAML to values, each of which stays text until it is asked for as something else
    reading    values to a record (with `board`, `players`, `moves`, `puzzle_block`, `migration`)

`writing` makes a new file, and `editing` saves a game into the user's own text.
"""
