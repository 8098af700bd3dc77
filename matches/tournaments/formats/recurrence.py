"""When a repeating tournament next starts. It keeps its time on the wall clock, whatever daylight saving does."""

from calendar import monthrange
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

WEEKLY, MONTHLY, MONTHLY_WEEKDAY = "weekly", "monthly", "monthly_weekday"


def next_start(first: datetime, zone: str, every: str, after: datetime) -> datetime:
    """Each start is counted from the `first`, so a short month or a skipped hour shifts only its own."""
    local = first.astimezone(ZoneInfo(zone))
    starts = (datetime.combine(_day(local.date(), every, step), local.timetz()).replace(fold=0) for step in count(1))
    return next(start for start in (each.astimezone(UTC) for each in starts) if start > after)


def _day(first: date, every: str, step: int) -> date:
    if every == WEEKLY:
        return first + timedelta(weeks=step)
    year, month = divmod(first.year * 12 + first.month - 1 + step, 12)
    days = [date(year, month + 1, day + 1) for day in range(monthrange(year, month + 1)[1])]
    if every == MONTHLY:
        return days[: first.day][-1]
    # A fifth Friday is the last Friday.
    return [day for day in days if day.weekday() == first.weekday()][: (first.day + 6) // 7][-1]
