"""The pages for getting in, for passwords, and for an account's settings."""
