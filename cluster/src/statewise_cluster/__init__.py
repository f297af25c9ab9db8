"""Runs a Statewise batch on a Dask cluster. The command is the whole interface."""
