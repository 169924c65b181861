"""The search of `mazesolve tune`, for the settings that come nearest to a designer's goals."""
