"""The questions that users ask, and answers that a person can follow."""
