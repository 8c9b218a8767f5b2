"""What the clients' packages are built from: base classes, readers and configuration editors."""
