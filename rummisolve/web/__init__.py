"""The page for the kitchen table, and the JSON API behind it. It keeps no state and holds no game logic."""
