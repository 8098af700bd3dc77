"""Reading a match's log back: history, frames, review, exports and uploads."""
