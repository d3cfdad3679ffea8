"""Running the tables: events go to the machine, and its effects are carried out."""
