"""The one file that a job may take or give. It is in the database, which every machine of a site can reach."""

import gzip

from django.db import transaction

from matches.jobs.models import Job, Piece

PIECE_BYTES = 256 * 1024


def pack(data: bytes, level: int = 1) -> bytes:
    return gzip.compress(data, level)


@transaction.atomic
def put(job: Job, packed: bytes) -> None:
    drop(job)
    for number, start in enumerate(range(0, len(packed), PIECE_BYTES)):
        Piece.objects.create(job=job, number=number, data=packed[start : start + PIECE_BYTES])


def packed(job: Job) -> bytes:
    pieces = job.pieces.order_by("number").values_list("data", flat=True)
    return b"".join(pieces.iterator(chunk_size=4))


def read(job: Job) -> bytes:
    return gzip.decompress(packed(job))


def drop(job: Job) -> None:
    job.pieces.all().delete()
