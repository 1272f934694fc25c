"""A Radicale of the benchmark's own, on loopback."""

import socket
import subprocess
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path

from proofs import Failure, require

HOST: str = "127.0.0.1"
# Logins are not checked, so any password will do.
USER: str = "bench"
PASSWORD: str = "bench"
CALENDAR_NAME: str = "events"
CALENDAR_PATH: str = f"/{USER}/{CALENDAR_NAME}/"
NAMING_BODY: str = (
    '<C:mkcalendar xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">'
    f"<set><prop><displayname>{CALENDAR_NAME}</displayname></prop></set></C:mkcalendar>"
)
STARTING_SECONDS: int = 30


@dataclass(frozen=True)
class Server:
    folder: Path
    port: int

    @property
    def calendar_url(self) -> str:
        return f"http://{HOST}:{self.port}{CALENDAR_PATH}"

    @property
    def log(self) -> Path:
        return self.folder / "log"

    def count_requests(self) -> int:
        return self.log.read_text().count(" request for ")

    def count_items(self, having: str) -> int:
        files = (self.folder / f"collection-root{CALENDAR_PATH}").glob("[!.]*")
        return sum(having in file.read_text() for file in files)


@contextmanager
def serving(folder: Path) -> Iterator[Server]:
    """Run a server that has one empty calendar."""
    folder.mkdir()
    server = Server(folder, free_port())
    command = [
        "radicale", "--config=", f"--server-hosts={HOST}:{server.port}", f"--storage-filesystem-folder={folder}",
        "--auth-type=none", "--rights-type=owner_only", "--logging-level=info",
    ]

    with server.log.open("wb") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            wait_until_ready(server, process)
            make_calendar(server)
            yield server
        finally:
            process.terminate()


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until_ready(server: Server, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + STARTING_SECONDS
    while "server ready" not in server.log.read_text():
        if process.poll() is not None or time.monotonic() > deadline:
            raise Failure(f"Radicale did not start:\n{server.log.read_text()}")
        time.sleep(0.1)


def make_calendar(server: Server) -> None:
    login = b64encode(f"{USER}:{PASSWORD}".encode()).decode()
    connection = HTTPConnection(HOST, server.port)
    connection.request("MKCALENDAR", CALENDAR_PATH, NAMING_BODY, headers={"Authorization": f"Basic {login}"})
    status = connection.getresponse().status
    connection.close()
    require(status == HTTPStatus.CREATED, f"Radicale answered MKCALENDAR with {status}")
