"""The whole life of a table, for any two-player game: no Limnoria, no I/O and no clock."""
