"""Writes a calendar in the style of Google's exports. The same size always gives the same bytes."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random
from typing import BinaryIO

import vocabulary
from ics_text import DATE, UTC, Clock, component, encoded, escaped, zoned
from rhythms import LAST_COMMON_DAY, RHYTHMS, YEARLY, Rhythm

SEED: int = 5545
FIRST_DAY: date = date(2005, 1, 1)
LAST_DAY: date = date(2026, 12, 31)
TODAY: date = date(2014, 9, 10)
HEADER: list[str] = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//CalKit//Benchmark//EN", "CALSCALE:GREGORIAN"]


@dataclass
class Census:
    """What a calendar holds, for checking the answers about it."""

    events: int = 0
    # How many series have each title. A single event counts as a series.
    titles: Counter[str] = field(default_factory=Counter)
    # Of the single timed events in the month of TODAY.
    titles_this_month: list[str] = field(default_factory=list)

    def count_series(self, text_in_title: str = "") -> int:
        return sum(count for title, count in self.titles.items() if text_in_title in title)


class Author:
    """Makes up events: 80% single and timed, 8% all-day, 8% series and 4% overrides."""

    def __init__(self, file: BinaryIO) -> None:
        self.file: BinaryIO = file
        self.random: Random = Random(SEED)
        self.census: Census = Census()

    def write_events(self, count: int) -> None:
        while self.census.events < count:
            make = self.random.choices([self.timed_event, self.all_day_event, self.series], weights=[80, 8, 8])[0]
            room = count - self.census.events

            for lines in make()[:room]:
                self.file.write(encoded(component("VEVENT", lines)))
                self.census.events += 1

    def timed_event(self) -> list[list[str]]:
        start = self.start()
        clock = UTC if self.happens(0.6) else self.zone()
        title, guests = self.occasion()

        if (start.year, start.month) == (TODAY.year, TODAY.month):
            self.census.titles_this_month.append(title)
        return [times(start, self.length(), clock) + self.description(title, start) + guests + self.alarm()]

    def all_day_event(self) -> list[list[str]]:
        start = self.start()
        length = timedelta(days=self.random.choices([1, 2, 4, 7, 14], weights=[10, 3, 2, 2, 1])[0])
        title = self.random.choice(vocabulary.ABSENCES)
        return [times(start, length, DATE) + self.description(title, start) + self.alarm()]

    def series(self) -> list[list[str]]:
        """A main event, and its overrides."""
        rhythm = self.random.choices(RHYTHMS, weights=[rhythm.weight for rhythm in RHYTHMS])[0]
        start = self.start()
        start = start.replace(day=min(start.day, LAST_COMMON_DAY))
        count = self.random.choice(rhythm.counts)

        if rhythm is YEARLY:
            clock = DATE
            length = timedelta(days=1)
            title = self.random.choice(vocabulary.ANNIVERSARIES)
            guests: list[str] = []
        else:
            clock = self.zone()
            length = self.length()
            title, guests = self.occasion()

        # The first instance always stays, so that each series occurs between FIRST_DAY and LAST_DAY.
        later = [rhythm.instance(start, index) for index in self.random.sample(range(1, count), min(count - 1, 5))]
        moved_count = self.random.choices([0, 1, 2], weights=[4, 1, 1])[0]
        excluded = later[moved_count:][: self.random.choices([0, 1, 2, 3], weights=[3, 1, 1, 1])[0]]

        shared = self.description(title, start) + guests + self.alarm()
        rule = f"RRULE:{rhythm.rule(start)}{self.ending(rhythm, start, count, clock)}"
        events = [[*times(start, length, clock), rule, *(clock.line("EXDATE", each) for each in excluded), *shared]]
        for instance in later[:moved_count]:
            events.append([*times(instance + length, length, clock), clock.line("RECURRENCE-ID", instance), *shared])
        return events

    def ending(self, rhythm: Rhythm, start: datetime, count: int, clock: Clock) -> str:
        last = rhythm.instance(start, count - 1)
        # Read as UTC, five hours on is after the last instance in every zone here, and before the next.
        until = last.strftime(DATE.pattern) if clock is DATE else (last + timedelta(hours=5)).strftime(UTC.pattern)
        return self.random.choices([f";UNTIL={until}", f";COUNT={count}", ""], weights=[13, 6, 1])[0]

    def occasion(self) -> tuple[str, list[str]]:
        """A title, and the lines about who comes."""
        if self.happens(0.45):
            return self.random.choice(vocabulary.APPOINTMENTS), []

        title = f"{self.random.choice(vocabulary.PROJECTS)} {self.random.choice(vocabulary.MEETINGS)}"
        return title, self.guests() if self.happens(0.65) else []

    def guests(self) -> list[str]:
        guests = self.random.sample(vocabulary.GUESTS, self.random.choices([2, 3, 5, 8], weights=[10, 6, 2, 1])[0])
        host, host_mailbox = guests[0]
        lines = [f"ORGANIZER;CN={host}:mailto:{host_mailbox}@example.org"]

        for name, mailbox in guests:
            answer = self.random.choices(["ACCEPTED", "NEEDS-ACTION", "DECLINED", "TENTATIVE"], weights=[5, 3, 1, 1])[0]
            parameters = f"CUTYPE=INDIVIDUAL;ROLE=REQ-PARTICIPANT;PARTSTAT={answer};CN={name};X-NUM-GUESTS=0"
            lines.append(f"ATTENDEE;{parameters}:mailto:{mailbox}@example.org")
        lines.append(f"X-GOOGLE-CONFERENCE:https://video.example.org/j/{self.random.randrange(10**8):08}")
        return lines

    def description(self, title: str, start: datetime) -> list[str]:
        """The lines that all events of a new series share, its UID among them."""
        self.census.titles[title] += 1

        created = start - timedelta(seconds=self.random.randrange(3_000_000))
        lines = [
            "DTSTAMP:20270201T080000Z",
            f"UID:{self.random.randbytes(13).hex()}@example.org",
            UTC.line("CREATED", created),
            UTC.line("LAST-MODIFIED", created + timedelta(seconds=self.random.randrange(100_000))),
            "SEQUENCE:0",
            "STATUS:CONFIRMED",
            f"SUMMARY:{escaped(title)}",
            "TRANSP:OPAQUE",
        ]

        if self.happens(0.65):
            paragraphs = self.random.sample(vocabulary.PARAGRAPHS, self.random.randint(1, 3))
            lines.append("DESCRIPTION:" + escaped("\n\n".join(paragraphs)))
        if self.happens(0.5):
            lines.append(f"LOCATION:{escaped(self.random.choice(vocabulary.PLACES))}")
        if self.happens(0.1):
            lines.append("X-MICROSOFT-CDO-BUSYSTATUS:BUSY")
        return lines

    def alarm(self) -> list[str]:
        if not self.happens(0.25):
            return []

        trigger = f"TRIGGER:-P0DT0H{self.random.choice([5, 10, 30])}M0S"
        return component("VALARM", ["ACTION:DISPLAY", trigger, "DESCRIPTION:This event starts soon"])

    def start(self) -> datetime:
        """From 8:00 to 17:45, which in September is the same day at home on any of the clocks."""
        day = FIRST_DAY + timedelta(days=self.random.randint(0, (LAST_DAY - FIRST_DAY).days))
        return datetime(day.year, day.month, day.day, self.random.randint(8, 17), self.random.randrange(0, 60, 15))

    def length(self) -> timedelta:
        return timedelta(minutes=self.random.choices([20, 30, 60, 90, 150], weights=[1, 3, 4, 1, 1])[0])

    def zone(self) -> Clock:
        weights = vocabulary.ZONE_WEIGHTS
        return zoned(self.random.choices(list(weights), weights=list(weights.values()))[0])

    def happens(self, probability: float) -> bool:
        return self.random.random() < probability


def times(start: datetime, length: timedelta, clock: Clock) -> list[str]:
    return [clock.line("DTSTART", start), clock.line("DTEND", start + length)]


def write_export(path: Path, events: int) -> Census:
    """Write one calendar with so many VEVENTs."""
    properties = ["METHOD:PUBLISH", "X-WR-CALNAME:Made up", f"X-WR-TIMEZONE:{vocabulary.HOME_ZONE}"]
    with path.open("wb") as file:
        author = Author(file)
        file.write(encoded(HEADER + properties + vocabulary.ZONE_DEFINITIONS))
        author.write_events(events)
        file.write(encoded(["END:VCALENDAR"]))
    return author.census


def write_calendars(path: Path, calendars: int) -> None:
    """Write so many named calendars of one event each into one file."""
    with path.open("wb") as file:
        author = Author(file)
        for number in range(calendars):
            event = component("VEVENT", author.all_day_event()[0])
            file.write(encoded([*HEADER, f"X-WR-CALNAME:Room {number}", *event, "END:VCALENDAR"]))
