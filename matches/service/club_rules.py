from engine import Rules, read_rules
from matches import club


def default_rules() -> Rules:
    """What new tables, challenges and tournaments start from: Party, unless staff have chosen otherwise."""
    return read_rules(club.current().rules)
