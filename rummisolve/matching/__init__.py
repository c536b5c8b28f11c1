"""Which old set became which new one, and what became of its jokers."""
