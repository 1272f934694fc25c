"""The files, stores and peers that the rows work on. Each is made when a row first asks for it."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from jobs import Job, Runner
from made_up_calendar import Census, write_calendars, write_export
from proofs import prints, reports

PEER_SOURCE: Path = Path(__file__).resolve().parent / "libical_peer.c"


@dataclass(frozen=True)
class Export:
    file: str
    census: Census


@dataclass(frozen=True)
class Supplies:
    tool: str
    runner: Runner

    @cache
    def export(self, events: int) -> Export:
        file = f"{events}.ics"
        return Export(file, write_export(self.runner.folder / file, events))

    @cache
    def store(self, events: int) -> str:
        store = f"{events}.db"
        command = [self.tool, "import", self.export(events).file, "--store", store, "--json"]
        self.runner.run(Job(command, reports(added=events)))
        return store

    @cache
    def to_do_store(self, to_dos: int) -> str:
        to_do = "BEGIN:VTODO\nUID:t{0}\nDTSTAMP:20140101T000000Z\nSUMMARY:Task {0}\nDUE:20141001T090000Z\nEND:VTODO\n"
        text = "".join(map(to_do.format, range(to_dos)))
        (self.runner.folder / "to-dos.ics").write_text(f"BEGIN:VCALENDAR\n{text}END:VCALENDAR\n")

        store = f"{to_dos}-to-dos.db"
        self.runner.run(Job([self.tool, "import", "to-dos.ics", "--store", store, "--json"], reports(added=to_dos)))
        return store

    @cache
    def vdir_settings(self, store: str, template: str) -> str:
        """Export the store as a vdir, and give the file of a peer's settings for it."""
        vdir = self.runner.folder / f"{store}-vdir"
        self.runner.run(Job([self.tool, "export", "--vdir", str(vdir), "--store", store], prints()))

        settings = vdir.with_name(f"{vdir.name}.py")
        settings.write_text(template.format(vdir=vdir))
        return str(settings)

    @cache
    def replacing_import(self, calendars: int) -> list[str]:
        """The command that imports so many calendars with --replace, which has run once."""
        file = f"{calendars}-calendars.ics"
        write_calendars(self.runner.folder / file, calendars)

        command = [self.tool, "import", file, "--replace", "--store", f"{calendars}-calendars.db", "--json"]
        self.runner.run(Job(command, reports(added=calendars)))
        return command

    @cache
    def calcurse_folder(self, events: int) -> str:
        folder = f"{events}-calcurse"
        (self.runner.folder / folder).mkdir()

        # Its status is 1 when it has skipped a series that it cannot hold.
        command = ["calcurse", "--datadir", folder, "--import", self.export(events).file]
        self.runner.run(Job(command, prints("apps"), good_statuses=(0, 1)))
        return folder

    @cached_property
    def libical_peer(self) -> str:
        program = "./libical_peer"
        self.runner.run(Job(["cc", "-O2", "-o", program, str(PEER_SOURCE), "-lical"], prints()))
        return program
