"""The pages, and the parts of other apps' pages."""
