"""A tournament as a machine of the same shape as a table's: `machine.step` alone changes one."""
