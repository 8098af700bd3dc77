"""The scorepad, the form that opens one, and the lists."""
