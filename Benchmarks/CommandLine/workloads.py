"""The jobs of cal-tool and of its peers, each with the proof of its work."""

from dataclasses import dataclass

from jobs import Job
from made_up_calendar import FIRST_DAY, TODAY
from proofs import Proof, has_distinct, has_exactly, lists, prints, reports
from supplies import Supplies
from vocabulary import RARE_TITLE

MONTH: str = f"{TODAY:%Y-%m}"
MONTH_TITLE: str = "September 2014"
COMMON_LETTER: str = "e"
EVENT_START: str = "\nBEGIN:VEVENT"
UID_MEMBER: str = r'"uid":"[^"]+"'
ID_COLUMN: str = r"(?m)^  \w{6,}  "
TASK: str = r"Task \d+"
TODOMAN_SETTINGS: str = "path = '{vdir}'\ncache_path = '{vdir}.cache'\n"
KHAL_SETTINGS: str = """[calendars]
[[home]]
path = {vdir}
[sqlite]
path = {vdir}.cache
[locale]
timeformat = %H:%M
dateformat = %Y-%m-%d
datetimeformat = %Y-%m-%d %H:%M
"""


@dataclass(frozen=True)
class Ours:
    supplies: Supplies

    def show(self, events: int) -> Job:
        titles = self.supplies.export(events).census.titles_this_month
        return self.job_in_store(events, ["show", MONTH], lists(titles, MONTH_TITLE))

    def add(self, events: int) -> Job:
        return self.job_in_store(events, ["add", "Lunch", "--start", f"{TODAY}T12:00"], prints("Lunch"))

    def to_dos(self, count: int) -> Job:
        return self.job(["todo", "--store", self.supplies.to_do_store(count)], has_distinct(TASK, count, count))

    def show_file(self, events: int) -> Job:
        export = self.supplies.export(events)
        return self.job(["show", MONTH, "--file", export.file], lists(export.census.titles_this_month, MONTH_TITLE))

    def first_import(self, events: int) -> Job:
        command = [self.supplies.tool, "import", self.supplies.export(events).file, "--store", "new.db", "--json"]
        return Job(command, reports(added=events), starts_without="new.db*")

    def repeated_import(self, events: int) -> Job:
        arguments = ["import", self.supplies.export(events).file, "--json"]
        return self.job_in_store(events, arguments, reports(unchanged=events))

    def repeated_replace(self, calendars: int) -> Job:
        return Job(self.supplies.replacing_import(calendars), reports(unchanged=calendars, removed=0))

    def export(self, events: int) -> Job:
        return self.job_in_store(events, ["export"], has_exactly(events, EVENT_START))

    def list_years(self, events: int, years: int) -> Job:
        arguments = ["list", "--from", str(FIRST_DAY), "--to", f"{FIRST_DAY.year + years - 1}-12-31", "--json"]
        series = self.supplies.export(events).census.count_series()
        return self.job_in_store(events, arguments, has_distinct(UID_MEMBER, least=series, most=series))

    def rare_search(self, events: int) -> Job:
        matches = self.supplies.export(events).census.count_series(RARE_TITLE)
        return self.job_in_store(events, ["search", RARE_TITLE], has_distinct(ID_COLUMN, least=matches, most=matches))

    def wide_search(self, events: int) -> Job:
        # Most events have the letter in their title, and others in their place or description.
        census = self.supplies.export(events).census
        proof = has_distinct(ID_COLUMN, least=census.count_series(COMMON_LETTER), most=census.count_series())
        return self.job_in_store(events, ["search", COMMON_LETTER], proof)

    def job_in_store(self, events: int, arguments: list[str], proof: Proof) -> Job:
        return self.job([*arguments, "--store", self.supplies.store(events)], proof)

    def job(self, arguments: list[str], proof: Proof) -> Job:
        return Job([self.supplies.tool, *arguments], proof)


@dataclass(frozen=True)
class Peers:
    supplies: Supplies

    def khal_month(self, events: int) -> Job:
        titles = self.supplies.export(events).census.titles_this_month
        return Job([*self.khal(events), "calendar", f"{MONTH}-01", "30d"], lists(titles, "Sep"))

    def khal_add(self, events: int) -> Job:
        # It prints nothing when it succeeds.
        return Job([*self.khal(events), "new", "--calendar", "home", f"{TODAY} 12:00", "Lunch"], prints())

    def khal(self, events: int) -> list[str]:
        return ["khal", "--config", self.supplies.vdir_settings(self.supplies.store(events), KHAL_SETTINGS)]

    def todoman(self, count: int) -> Job:
        settings = self.supplies.vdir_settings(self.supplies.to_do_store(count), TODOMAN_SETTINGS)
        return Job(["todoman", "--config", settings, "list"], has_distinct(TASK, count, count))

    def calcurse(self, events: int) -> Job:
        days = ["--from", f"{TODAY:%m/01/%Y}", "--to", f"{TODAY:%m/30/%Y}"]
        command = ["calcurse", "--datadir", self.supplies.calcurse_folder(events), "--query", *days]
        return Job(command, lists(self.supplies.export(events).census.titles_this_month, ""))

    def parse(self, events: int) -> Job:
        return Job([self.supplies.libical_peer, self.supplies.export(events).file], prints(f"{events} events"))

    def parse_and_write(self, events: int) -> Job:
        command = [self.supplies.libical_peer, self.supplies.export(events).file, "--write"]
        return Job(command, has_exactly(events, EVENT_START))

    def grep(self, events: int) -> Job:
        export = self.supplies.export(events)
        lines = (self.supplies.runner.folder / export.file).read_bytes().count(RARE_TITLE.encode())
        # Its status is 1 for a calendar too small to have that title.
        return Job(["grep", "-ic", RARE_TITLE, export.file], prints(f"{lines}\n"), good_statuses=(0, 1))
