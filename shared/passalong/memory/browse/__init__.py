"""Looking memories and chats up, for the command line and the viewer."""
