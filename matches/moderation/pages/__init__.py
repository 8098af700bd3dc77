"""The pages on which members report and block, and those of staff."""
