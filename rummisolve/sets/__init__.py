"""Valid sets, and a rack with a table of them."""
