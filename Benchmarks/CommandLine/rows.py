"""What is measured beside what, and the targets."""

from collections.abc import Callable
from dataclasses import dataclass

from jobs import Job
from supplies import Supplies
from table import Figures
from workloads import Ours, Peers


@dataclass(frozen=True)
class Row:
    name: str
    work: str
    beside: str
    # The highest ratio that passes.
    target: float
    measure: Callable[[], Figures]


class Rows:
    """A job is asked for only when its row is measured, since that makes its files."""

    def __init__(self, supplies: Supplies, events: int) -> None:
        self.supplies: Supplies = supplies
        self.ours: Ours = Ours(supplies)
        self.peers: Peers = Peers(supplies)
        self.usual: int = events // 100
        self.small: int = events // 10
        self.large: int = events
        self.huge: int = events * 10
        self.calendars: int = events // 25

    def all(self) -> list[Row]:
        return self.daily_use() + self.views() + self.files() + self.long_answers() + self.scale()

    def daily_use(self) -> list[Row]:
        return [
            Row(
                "show-usual", f"`show`, {self.usual:,} events", "`khal calendar`", 0.1,
                lambda: self.race(self.ours.show(self.usual), self.peers.khal_month(self.usual), turns=10),
            ),
            Row(
                "add", f"`add`, {self.usual:,} events", "`khal new`", 0.125,
                lambda: self.race(self.ours.add(self.usual), self.peers.khal_add(self.usual), turns=10),
            ),
            Row(
                "todo", f"`todo`, {self.usual:,} to-dos", "`todoman list`", 0.1,
                lambda: self.race(self.ours.to_dos(self.usual), self.peers.todoman(self.usual), turns=10),
            ),
        ]

    def views(self) -> list[Row]:
        return [
            Row(
                "show-small", f"`show`, {self.small:,} events", "calcurse's query of that month", 0.25,
                lambda: self.race(self.ours.show(self.small), self.peers.calcurse(self.small), turns=15),
            ),
            Row(
                "show-large", f"`show`, {self.large:,} events", f"The same, on {self.small:,}", 0.5,
                lambda: self.race(self.ours.show(self.large), self.peers.calcurse(self.small), turns=15),
            ),
            Row(
                "show-file", f"`show --file`, {self.small:,} events", "libical parsing", 1.75,
                lambda: self.race(self.ours.show_file(self.small), self.peers.parse(self.small), turns=5),
            ),
        ]

    def files(self) -> list[Row]:
        return [
            Row(
                "import", f"`import`, {self.large:,} events", "libical parsing", 2,
                lambda: self.race(self.ours.first_import(self.large), self.peers.parse(self.large), turns=3),
            ),
            Row(
                "import-memory", "Memory of that `import`", "libical parsing", 0.25,
                lambda: self.weigh(self.ours.first_import(self.large), self.peers.parse(self.large)),
            ),
            Row(
                "import-again", "The same `import` again", "libical parsing", 0.3,
                lambda: self.race(self.ours.repeated_import(self.large), self.peers.parse(self.large), turns=3),
            ),
            Row(
                "export", f"`export`, {self.large:,} events", "libical parsing and writing", 0.15,
                lambda: self.race(self.ours.export(self.large), self.peers.parse_and_write(self.large), turns=3),
            ),
            Row(
                "export-memory", "Memory of that `export`", "libical parsing and writing", 0.1,
                lambda: self.weigh(self.ours.export(self.large), self.peers.parse_and_write(self.large)),
            ),
        ]

    def long_answers(self) -> list[Row]:
        return [
            Row(
                "list", f"`list --json` of 22 years, {self.large:,} events", "libical parsing", 2.5,
                lambda: self.race(self.ours.list_years(self.large, 22), self.peers.parse(self.large), turns=2),
            ),
            Row(
                "list-memory", "Memory of that `list`", "libical parsing", 0.15,
                lambda: self.weigh(self.ours.list_years(self.large, 22), self.peers.parse(self.large)),
            ),
            Row(
                "list-century-memory", "Memory of a `list --json` of 100 years", "libical parsing", 0.15,
                lambda: self.weigh(self.ours.list_years(self.large, 100), self.peers.parse(self.large)),
            ),
            Row(
                "search", f"`search`, {self.large:,} events", "`grep -ic` on the file", 0.5,
                lambda: self.race(self.ours.rare_search(self.large), self.peers.grep(self.large), turns=10),
            ),
            Row(
                "search-wide-memory", "Memory of `search e`, which finds most events", "libical parsing", 0.15,
                lambda: self.weigh(self.ours.wide_search(self.large), self.peers.parse(self.large)),
            ),
        ]

    def scale(self) -> list[Row]:
        return [
            Row(
                "scale-import", f"`import`, {self.huge:,} events", f"Our own of {self.large:,}", 20,
                lambda: self.race(self.ours.first_import(self.huge), self.ours.first_import(self.large), turns=2),
            ),
            Row(
                "scale-import-memory", "Memory of that larger `import`", f"Our own of {self.large:,}", 10,
                lambda: self.weigh(self.ours.first_import(self.huge), self.ours.first_import(self.large)),
            ),
            Row(
                "scale-replace", f"`import --replace` again, {2 * self.calendars:,} calendars",
                f"Our own of {self.calendars:,}", 2.5,
                lambda: self.race(
                    self.ours.repeated_replace(2 * self.calendars), self.ours.repeated_replace(self.calendars), turns=5
                ),
            ),
        ]

    def race(self, ours: Job, peer: Job, turns: int) -> Figures:
        our_seconds, peer_seconds = self.supplies.runner.best_seconds(ours, peer, turns)
        return Figures(1000 * our_seconds, 1000 * peer_seconds, "ms")

    def weigh(self, ours: Job, peer: Job) -> Figures:
        runner = self.supplies.runner
        return Figures(runner.peak_mebibytes(ours), runner.peak_mebibytes(peer), "MiB")
