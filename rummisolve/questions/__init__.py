"""What a program can ask about a position."""
