"""The team server: FastAPI on PostgreSQL. It keeps no state of its own, so copies can run side by side."""
