"""Checks that a command's output shows the work that it was timed for."""

import json
import re
from collections import Counter
from collections.abc import Callable

# Takes what a command printed, and raises Failure if that is not enough.
Proof = Callable[[bytes], None]
# An agenda may cut a title after so many characters.
SHOWN_CHARACTERS: int = 8


class Failure(Exception):
    """A job failed or did not do its work, so it has no figure."""


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


def prints(*texts: str) -> Proof:
    """Each text is there at least as often as it is given."""

    def prove(output: bytes) -> None:
        for text, times in Counter(texts).items():
            found = output.count(text.encode())
            require(found >= times, f"printed {text!r} {found} times, not {times}")

    return prove


def lists(titles: list[str], heading: str) -> Proof:
    return prints(heading, *(title[:SHOWN_CHARACTERS] for title in titles))


def has_distinct(pattern: str, least: int, most: int) -> Proof:
    """The pattern matches so many different texts."""

    def prove(output: bytes) -> None:
        found = len({match[0] for match in re.finditer(pattern.encode(), output)})
        require(least <= found <= most, f"printed {found} different matches of {pattern}, not {least} to {most}")

    return prove


def has_exactly(count: int, text: str) -> Proof:
    def prove(output: bytes) -> None:
        found = output.count(text.encode())
        require(found == count, f"printed {text!r} {found} times, not {count}")

    return prove


def reports(**expected: object) -> Proof:
    """The output is a JSON object with these members."""

    def prove(output: bytes) -> None:
        report = json.loads(output)
        for name, value in expected.items():
            require(report.get(name) == value, f"reported {report.get(name)} as {name}, not {value}")

    return prove
