"""Chats and turns: who is asking, what each chat forbids, the privacy filter, and a turn's states."""
