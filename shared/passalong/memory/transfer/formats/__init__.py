"""The files that `import` reads."""
