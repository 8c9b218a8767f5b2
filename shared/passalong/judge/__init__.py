"""Decides what a finished turn holds that is worth keeping, with small learned models."""
