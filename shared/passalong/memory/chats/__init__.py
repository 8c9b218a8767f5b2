"""A chat's restrictions, the gate that its words pass, and the life of its turns."""
