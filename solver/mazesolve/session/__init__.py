"""A game in progress, for any front end. Nothing here prints or asks."""
