"""Editing someone else's configuration. `jsonc`, `toml` and `block` turn text into text; `file` saves it."""
