"""Keeps a site with `UNO_ACCESS=members` closed to everyone else."""
