"""Position files: reading them as people type them, writing them, and saving games in them.

A stream is decoded into lines (`decoding`) and cut into positions (`splitting`, `keys`). Each is
repaired into YAML without moving a line (`repair`), and built from PyYAML's events (`nodes`). Every
value stays text, with its line, until its reader asks for a number, a square or a name (`reading`).
"""
