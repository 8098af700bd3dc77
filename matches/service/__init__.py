"""What can be done with a match, whoever asks: the lobby, the write path, the sweep and results."""
