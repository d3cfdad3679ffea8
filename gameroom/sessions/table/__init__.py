"""A duel at one table. `machine.step` alone changes one."""
