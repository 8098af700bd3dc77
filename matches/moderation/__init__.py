"""Reports and blocks, and what staff do to messages, accounts and matches."""
