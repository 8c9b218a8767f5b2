"""How each client reads its configuration: what it would run, and what overrides or disables that."""
