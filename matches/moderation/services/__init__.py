"""All that reads or changes reports and the record."""
