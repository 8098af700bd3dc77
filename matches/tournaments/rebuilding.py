"""The tournaments' part of `manage.py rebuild`."""

from tqdm import tqdm

from matches.jobs.models import Job
from matches.tournaments.models import Stage, Tournament
from matches.tournaments.services import changes, scores


def rebuild(progress: bool) -> None:
    """Only a finished tournament stores its standings. The others' are worked out whenever they are read."""
    for tournament in tqdm(Tournament.objects.filter(stage=Stage.FINISHED), "Tournaments", disable=not progress):
        with changes.locked(tournament, even_if_finished=True):
            scores.store_places(tournament)


def store_places_again(job: Job) -> None:
    """For a migration to ask for, when the standings have been mended and profiles must follow."""
    rebuild(progress=False)
