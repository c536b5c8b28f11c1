"""`Position` and `Move`. They stand on all that they offer: arranging, refereeing, steps and pictures."""
