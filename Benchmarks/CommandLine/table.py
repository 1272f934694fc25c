"""Prints figures as the Markdown of docs/performance.md."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figures:
    ours: float
    peer: float
    unit: str

    @property
    def ratio(self) -> float:
        return self.ours / self.peer

    def cells(self) -> list[str]:
        return [f"{rounded(self.ours)} {self.unit}", f"{rounded(self.peer)} {self.unit}", f"{self.ratio:.2f}"]


def rounded(value: float) -> str:
    if value >= 100:
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def print_heading(*titles: str) -> None:
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
