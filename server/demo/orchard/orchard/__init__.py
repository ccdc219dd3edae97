"""Bookkeeping for a small fruit farm."""

__version__ = "0.4.0"
