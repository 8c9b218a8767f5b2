"""Trains the judge. Not part of the installed package."""
