"""The two programs of the sync race. A client is one device, with its own copy of a server's calendar."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Protocol

from ics_text import UTC, component, encoded
from jobs import Job, Runner
from made_up_calendar import HEADER
from proofs import has_exactly, prints, require
from radicale_server import CALENDAR_NAME, PASSWORD, USER, Server


class Client(Protocol):
    def add_events(self, count: int) -> None:
        """Put events into the local copy, for the next sync to send."""

    def retitle_first_event(self, title: str) -> None:
        """Change the local copy."""

    def sync(self) -> float:
        """Give the seconds that it took."""

    def download(self, count: int) -> float:
        """Fill another, empty copy with the server's events, and give the seconds that it took."""


def uid(number: int) -> str:
    return f"event-{number}"


def small_calendar(number: int, title: str = "Meeting") -> bytes:
    start = datetime(2014, 1, 1, 9) + timedelta(hours=5 * number)
    times = [UTC.line("DTSTAMP", start), UTC.line("DTSTART", start), UTC.line("DTEND", start + timedelta(hours=1))]
    event = component("VEVENT", [f"UID:{uid(number)}", *times, f"SUMMARY:{title}"])
    return encoded([*HEADER, *event, "END:VCALENDAR"])


class CalTool:
    def __init__(self, tool: str, runner: Runner, server: Server) -> None:
        self.tool: str = tool
        self.runner: Runner = runner
        self.connect: list[str] = [
            "connect", server.calendar_url, "--user", USER, "--password-command", f"echo {PASSWORD}",
        ]
        self.run(self.connect)

    def add_events(self, count: int) -> None:
        (self.runner.folder / "events.ics").write_bytes(b"".join(small_calendar(number) for number in range(count)))
        self.run(["import", "events.ics", "--calendar", CALENDAR_NAME])

    def retitle_first_event(self, title: str) -> None:
        self.run(["edit", uid(0), "--title", title])

    def sync(self) -> float:
        return self.run(["sync"])

    def download(self, count: int) -> float:
        seconds = self.run(self.connect, store="second.db")
        self.runner.run(Job([self.tool, "export", "--store", "second.db"], has_exactly(count, "BEGIN:VEVENT")))
        return seconds

    def run(self, arguments: list[str], store: str = "first.db") -> float:
        return self.runner.run(Job([self.tool, *arguments, "--store", store], prints()))


class Vdirsyncer:
    def __init__(self, runner: Runner, server: Server) -> None:
        self.runner: Runner = runner
        self.server: Server = server
        self.vdir: Path = self.set_up("first")

    def add_events(self, count: int) -> None:
        for number in range(count):
            (self.vdir / f"{uid(number)}.ics").write_bytes(small_calendar(number))

    def retitle_first_event(self, title: str) -> None:
        (self.vdir / f"{uid(0)}.ics").write_bytes(small_calendar(0, title))

    def sync(self) -> float:
        return self.run("sync", self.vdir)

    def download(self, count: int) -> float:
        vdir = self.set_up("second")
        seconds = self.run("sync", vdir)

        found = len(list(vdir.glob("*.ics")))
        require(found == count, f"vdirsyncer fetched {found} events, not {count}")
        return seconds

    def set_up(self, name: str) -> Path:
        vdir = self.runner.folder / name
        vdir.mkdir()
        settings = [
            "[general]", f'status_path = "{vdir}-status"',
            "[pair events]", 'a = "here"', 'b = "there"', "collections = null",
            "[storage here]", 'type = "filesystem"', f'path = "{vdir}"', 'fileext = ".ics"',
            "[storage there]", 'type = "caldav"', f'url = "{self.server.calendar_url}"',
            f'username = "{USER}"', f'password = "{PASSWORD}"',
        ]
        vdir.with_suffix(".conf").write_text("\n".join(settings))

        self.run("discover", vdir)
        return vdir

    def run(self, command: str, vdir: Path) -> float:
        return self.runner.run(Job(["vdirsyncer", "--config", str(vdir.with_suffix(".conf")), command], prints()))
