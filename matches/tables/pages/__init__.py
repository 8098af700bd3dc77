"""The home page, the new-table form, the waiting room and the table."""
