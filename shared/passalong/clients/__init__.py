"""One adapter per client: payload in, event out, reply rendered."""
