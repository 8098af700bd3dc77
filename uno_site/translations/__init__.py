"""Translation without GNU gettext: Babel finds the messages, and compiles the catalogues when the site starts."""
