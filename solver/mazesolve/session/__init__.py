"""A game in progress or under review, for any front end. Nothing here prints or asks."""
