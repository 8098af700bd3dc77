"""Who is playing: accounts, guests, API tokens and invitations."""
