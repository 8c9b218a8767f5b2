"""Moving memories in and out: files, past chats, the team server and recovery."""
