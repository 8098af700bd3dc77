"""Finding what is news, putting it into words, and sending it."""
