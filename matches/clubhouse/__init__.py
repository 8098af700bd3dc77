"""The club as its members meet it: its settings page, the home page, who is online, and challenges."""
