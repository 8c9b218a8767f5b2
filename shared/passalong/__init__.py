"""One memory for every coding agent."""

__version__ = "0.2.0"
