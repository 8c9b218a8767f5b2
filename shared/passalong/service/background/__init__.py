"""The background process that holds the model and does what no hook has time for."""
