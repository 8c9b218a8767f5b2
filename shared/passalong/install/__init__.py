"""Connecting to and disconnecting from clients."""
