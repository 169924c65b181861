"""The HTML report of a balance study."""
