"""The lessons at /learn/: set positions on the real table, with nothing stored."""
