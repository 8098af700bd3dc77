"""The HTTP API for matches, and what every app's routes share: parsing, paging, errors and the schema."""
