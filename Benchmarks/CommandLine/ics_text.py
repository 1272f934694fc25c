"""Spells values and components as iCalendar."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

LINE_OCTETS: int = 75


@dataclass(frozen=True)
class Clock:
    """One of the ways to write a time: in a zone, in UTC or as a date."""

    parameter: str
    pattern: str

    def line(self, name: str, time: datetime) -> str:
        return f"{name}{self.parameter}:{time.strftime(self.pattern)}"


UTC: Clock = Clock("", "%Y%m%dT%H%M%SZ")
DATE: Clock = Clock(";VALUE=DATE", "%Y%m%d")


def zoned(zone: str) -> Clock:
    return Clock(f";TZID={zone}", "%Y%m%dT%H%M%S")


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace(",", "\\,").replace(";", "\\;").replace("\n", "\\n")


def component(name: str, lines: Iterable[str]) -> list[str]:
    return [f"BEGIN:{name}", *lines, f"END:{name}"]


def encoded(lines: Iterable[str]) -> bytes:
    return b"".join(folded(line.encode()) for line in lines)


def folded(line: bytes) -> bytes:
    if len(line) <= LINE_OCTETS:
        return line + b"\r\n"

    whole_characters = line[:LINE_OCTETS].decode(errors="ignore").encode()
    return whole_characters + b"\r\n" + folded(b" " + line.removeprefix(whole_characters))
