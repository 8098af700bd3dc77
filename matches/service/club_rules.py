from engine import Rules, read_rules
from matches import club
from matches.service import ladders


def default_rules() -> Rules:
    """What new tables, challenges and tournaments start from: Party, unless staff have chosen otherwise."""
    return read_rules(club.current().rules)


def default_ladder() -> ladders.Ladder:
    """The one that pages open on: that of the club's rules, or else Party's."""
    return ladders.for_rules(default_rules()) or ladders.PARTY
