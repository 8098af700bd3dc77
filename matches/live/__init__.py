"""Sockets: each gets its seat's frames, in order, whichever process committed the move."""
