"""Translation without GNU gettext: Babel finds the messages, and compiles the catalogues in memory at start."""
