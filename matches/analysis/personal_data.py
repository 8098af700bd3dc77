"""What this app keeps about a user. The analysis of an upload goes with the upload."""

from matches.accounts.models import User
from matches.analysis.services import analyses


def download(user: User) -> dict[str, object]:
    """The figures of each analysed seat. The API has every decision."""
    found = analyses.of_seats(user.seats.all()).order_by("pk").values_list("match", "number", "version", "brief")
    return {
        "seats": [
            {"match": match, "seat": number, "version": version, "sums": brief["sums"], "luck": brief["luck"]}
            for match, number, version, brief in found
        ]
    }


def erase(user: User) -> None:
    analyses.of_seats(user.seats.all()).delete()
