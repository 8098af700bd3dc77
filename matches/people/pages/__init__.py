"""The roster as staff keep it, and as members claim from it."""
