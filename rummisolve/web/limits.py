"""What the server takes. Past these it answers at once with an error."""

LARGEST_BODY = 256 * 1024  # bytes
BODY_SECONDS = 5  # for a request's body to arrive
MOST_SECONDS = 10.0  # for an answer
MOST_IN_PROGRESS = 64
MOST_MOVES = 50  # in one list
