"""Whether a turn is legal, and what became of the old sets. It shares no logic with the engines."""
