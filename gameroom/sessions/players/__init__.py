"""Who somebody is, where they are now, and which seats are theirs."""
