"""What is to be told to whom. Any service writes here, in its own transaction; `notifications` sends it."""
