"""Backing a database up, and restoring one."""
