"""`/metrics`, for Prometheus. Requests and sockets are this process's; the rest is read from the database."""

import math
from collections.abc import Iterator

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from matches.common import server_time
from matches.models import LIVE, Match, Status
from matches.outbox import services as outbox
from matches.outbox.models import Channel
from uno_site import scheduled_backups
from uno_site.health import sweep_age

SOCKETS = Gauge("uno_sockets", "WebSockets open in this process")
REQUESTS = Histogram(
    "uno_request_seconds", "Time taken to answer requests", ["route", "status"], buckets=(0.01, 0.05, 0.25, 1, 5)
)


class Play(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            found = list(self._read())
        except (DatabaseError, InterfaceError):
            found = []
        yield GaugeMetricFamily("uno_database_up", "Whether PostgreSQL answers", bool(found))
        yield from found

    def _read(self) -> Iterator[Metric]:
        second_ago = server_time.IN_SQL - 1000
        found = Match.objects.aggregate(
            moves=Sum("head", default=0),
            overdue=Count("pk", filter=Q(status=Status.RUNNING, fault="", due_at__lt=second_ago)),
            unrecorded=Count("pk", filter=Q(ended_at=None, fault="") & ~Q(status__in=LIVE)),
            set_aside=Count("pk", filter=~Q(fault="")),
            **{status: Count("pk", filter=Q(status=status)) for status in Status.values},
        )
        matches = GaugeMetricFamily("uno_matches", "Matches by status", labels=["status"])
        for status in Status.values:
            matches.add_metric([status], found[status])
        yield matches
        yield CounterMetricFamily("uno_moves", "Commands in the log", found["moves"])
        yield GaugeMetricFamily("uno_matches_overdue", "Matches over a second past a deadline", found["overdue"])
        yield GaugeMetricFamily("uno_results_waiting", "Ended matches with no results yet", found["unrecorded"])
        yield GaugeMetricFamily("uno_matches_set_aside", "Matches set aside after an error", found["set_aside"])
        yield GaugeMetricFamily("uno_sweep_age_seconds", "Time since the sweep last ran", sweep_age())
        backlog = dict(outbox.backlog().values_list("channel").annotate(Count("pk")))
        waiting = GaugeMetricFamily("uno_outbox_waiting", "Messages that are due or have failed", labels=["channel"])
        for channel in Channel.values:
            waiting.add_metric([channel], backlog.get(channel, 0))
        yield waiting
        if (age := scheduled_backups.age()) < math.inf or settings.UNO_BACKUP_DIR:
            yield GaugeMetricFamily("uno_backup_age_seconds", "Time since the last scheduled backup", age)


def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.UNO_METRICS_TOKEN
    if not (token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")):
        return HttpResponseNotFound()
    play = CollectorRegistry()
    play.register(Play())
    return HttpResponse(generate_latest(REGISTRY) + generate_latest(play), content_type=CONTENT_TYPE_LATEST)
