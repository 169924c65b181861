"""The `mazesolve` command: parse, call, print."""
