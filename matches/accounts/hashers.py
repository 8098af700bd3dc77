from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """Argon2id in 19 MiB on one core. Django's 100 MiB on eight would swamp a small server when a club signs up."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1
