"""Reading IRC: whose line it is, which game it is for, and who has come or gone."""
