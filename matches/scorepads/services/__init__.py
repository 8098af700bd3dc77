"""Opening, writing and reading scorepads."""
