"""Pure functions over text: secrets, privacy commands, dictation and machine text."""
