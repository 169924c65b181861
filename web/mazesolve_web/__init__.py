"""The board in a browser: a server on `session` and `text`, and the page in `static/`.

Nothing here is for import. What is promised is `mazesolve serve` and its routes.
"""
