"""All that reads or changes the clubhouse's data."""
