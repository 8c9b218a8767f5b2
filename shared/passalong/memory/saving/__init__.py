"""Verifying, saving, linking and erasing memories."""
