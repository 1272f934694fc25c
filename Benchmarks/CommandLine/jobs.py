"""Runs one command, checks its work, and gives its time or memory."""

import os
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from made_up_calendar import TODAY
from proofs import Failure, Proof
from vocabulary import HOME_ZONE

LOCALE: str = "en_US.UTF-8"
GNU_TIME: str = "/usr/bin/time"


@dataclass(frozen=True)
class Job:
    command: list[str]
    proof: Proof
    # A pattern for the files that are removed before each run.
    starts_without: str | None = None
    good_statuses: tuple[int, ...] = (0,)


class Runner:
    """Runs jobs in a scratch folder, away from the settings and calendars of whoever measures."""

    def __init__(self, folder: Path) -> None:
        self.folder: Path = folder
        self.environment: dict[str, str] = {
            "PATH": os.environ.get("PATH", os.defpath),
            "HOME": str(folder),
            "TMPDIR": str(folder),
            "LC_ALL": LOCALE,
            "TZ": HOME_ZONE,
            "CAL_TOOL_NOW": f"{TODAY}T08:00",
        }

    def run(self, job: Job, under: tuple[str, ...] = ()) -> float:
        """Give the seconds on the wall clock. Output goes to a file, and is checked after the clock has stopped."""
        if job.starts_without:
            for path in self.folder.glob(job.starts_without):
                path.unlink()

        output_path = self.folder / "stdout"
        errors_path = self.folder / "stderr"
        with output_path.open("wb") as output, errors_path.open("wb") as errors:
            start = time.perf_counter()
            status = subprocess.call(
                [*under, *job.command], cwd=self.folder, env=self.environment,
                stdin=subprocess.DEVNULL, stdout=output, stderr=errors,
            )
            seconds = time.perf_counter() - start

        name = shlex.join(job.command)
        if status not in job.good_statuses:
            raise Failure(f"{name} ended with status {status}:\n{errors_path.read_text(errors='replace')}")
        try:
            job.proof(output_path.read_bytes())
        except Failure as failure:
            raise Failure(f"{name} {failure}") from None
        return seconds

    def peak_mebibytes(self, job: Job) -> float:
        # A child of this process would count Python's memory as its own, and a child of `time` does not.
        report = self.folder / "peak"
        self.run(job, under=(GNU_TIME, "--format=%M", f"--output={report}"))
        return int(report.read_text()) / 1024

    def best_seconds(self, first: Job, second: Job, turns: int) -> tuple[float, float]:
        """The jobs take turns, so that a busy spell of the machine meets both."""
        firsts: list[float] = []
        seconds: list[float] = []
        for _ in range(turns):
            firsts.append(self.run(first))
            seconds.append(self.run(second))
        return min(firsts), min(seconds)
