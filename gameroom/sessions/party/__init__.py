"""A party: everybody in a channel picks at once, round after round, and nobody has a seat."""
