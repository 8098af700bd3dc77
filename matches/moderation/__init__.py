"""What staff do to accounts, tokens and invitations, in the admin."""
