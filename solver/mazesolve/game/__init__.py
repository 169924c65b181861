"""The rules in readable Python. Every engine is checked against this package."""
