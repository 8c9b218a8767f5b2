"""One module for each part of the viewer. A page takes a `Visit` and returns a `Show` or a `Done`."""
