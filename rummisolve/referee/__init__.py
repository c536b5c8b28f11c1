"""Whether a turn is legal. It shares no logic with the engines."""
