"""Finds the rules that a user states plainly in a prompt. It is the safety net for a model that saves nothing."""
