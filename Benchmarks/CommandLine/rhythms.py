"""The ways in which a made-up series repeats."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

WEEKDAYS: list[str] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
# A series starts no later in its month, so that every month has its day.
LAST_COMMON_DAY: int = 28


@dataclass(frozen=True)
class Rhythm:
    weight: int
    # The numbers of instances that a series has, if it ends.
    counts: range
    rule: Callable[[datetime], str]
    # The instance with an index, for a series with a start.
    instance: Callable[[datetime, int], datetime]


def weekday(start: datetime, days_later: int = 0) -> str:
    return WEEKDAYS[(start.weekday() + days_later) % 7]


def week_of_month(day: datetime) -> int:
    return (day.day + 6) // 7


def months_later(start: datetime, months: int) -> datetime:
    years, month_index = divmod(start.month - 1 + months, 12)
    return start.replace(year=start.year + years, month=month_index + 1)


def same_weekday_months_later(start: datetime, months: int) -> datetime:
    first = months_later(start, months).replace(day=1)
    return first + timedelta(days=(start.weekday() - first.weekday()) % 7, weeks=week_of_month(start) - 1)


YEARLY: Rhythm = Rhythm(
    weight=10,
    counts=range(3, 6),
    rule=lambda start: "FREQ=YEARLY",
    instance=lambda start, index: months_later(start, 12 * index),
)
RHYTHMS: list[Rhythm] = [
    Rhythm(
        weight=12,
        counts=range(4, 31),
        rule=lambda start: "FREQ=DAILY",
        instance=lambda start, index: start + timedelta(days=index),
    ),
    Rhythm(
        weight=10,
        counts=range(8, 61),
        rule=lambda start: f"FREQ=WEEKLY;BYDAY={weekday(start)},{weekday(start, days_later=3)}",
        instance=lambda start, index: start + timedelta(weeks=index // 2, days=index % 2 * 3),
    ),
    Rhythm(
        weight=30,
        counts=range(8, 71),
        rule=lambda start: f"FREQ=WEEKLY;BYDAY={weekday(start)}",
        instance=lambda start, index: start + timedelta(weeks=index),
    ),
    Rhythm(
        weight=15,
        counts=range(4, 36),
        rule=lambda start: f"FREQ=WEEKLY;WKST=SU;INTERVAL=2;BYDAY={weekday(start)}",
        instance=lambda start, index: start + timedelta(weeks=2 * index),
    ),
    Rhythm(
        weight=12,
        counts=range(4, 25),
        rule=lambda start: f"FREQ=MONTHLY;BYMONTHDAY={start.day}",
        instance=months_later,
    ),
    Rhythm(
        weight=11,
        counts=range(4, 25),
        rule=lambda start: f"FREQ=MONTHLY;BYDAY={week_of_month(start)}{weekday(start)}",
        instance=same_weekday_months_later,
    ),
    YEARLY,
]
