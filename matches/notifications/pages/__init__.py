"""A member's choices, and staff's."""
