"""Verifying, saving, linking, editing and forgetting memories."""
