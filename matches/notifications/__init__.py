"""Sends what is in the outbox, to group chats and by push and mail, and has the pages that set that up."""
