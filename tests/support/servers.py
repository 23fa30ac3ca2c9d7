"""A PostgreSQL and a Temporal development server of our own, on free loopback ports, for tests and benchmarks."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_START_SECONDS = 90


class MissingProgram(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_program(name, **user):
    """The first copy that `user` can run: in .tools/bin, on PATH, or where Debian keeps PostgreSQL."""
    folders = [ROOT / ".tools/bin", *os.get_exec_path(), *Path("/usr/lib/postgresql").glob("*/bin")]
    for program in filter(None, (shutil.which(name, path=folder) for folder in folders)):
        with suppress(OSError, subprocess.CalledProcessError):
            subprocess.run([program, "--version"], check=True, capture_output=True, cwd="/", **user)
            return Path(program).resolve()
    whose = " that the user 'nobody' can run" if user else ""
    raise MissingProgram(f"there is no {name}{whose} in .tools/bin or on PATH; run scripts/install_servers.sh")


class _Server:
    """Its data lives in a temporary folder, which outlasts `stop` and goes when the `with` block ends."""

    stop_signal = signal.SIGKILL

    def __init__(self, **user):
        self.port = free_port()
        self.process = None
        self.folder = Path(tempfile.mkdtemp(prefix="turnout-"))
        self._user = user
        if user:
            os.chown(self.folder, user["user"], user["group"])

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None

    def _run(self, *command):
        done = subprocess.run(command, capture_output=True, text=True, cwd=self.folder, **self._user)
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed: {done.stderr or done.stdout}")

    def _launch(self, command, probe, **options):
        log = self.folder / "server.log"
        with log.open("ab") as output:
            # In a session of its own, so that Ctrl-C stops its users first.
            self.process = subprocess.Popen(
                command, stdout=output, stderr=output, cwd=self.folder, start_new_session=True, **self._user, **options
            )
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, RuntimeError):
                socket.create_connection(("127.0.0.1", self.port)).close()
                return self._run(*probe)
            time.sleep(0.1)
        raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()[-2000:]}")


class PostgresServer(_Server):
    stop_signal = signal.SIGQUIT  # No checkpoint, so the next start recovers as from a crash.

    def __init__(self, **settings):
        user = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self._bin = find_program("initdb", **user).parent
        super().__init__(**user)
        self._settings = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": "", **settings}
        self._client = ["--host=127.0.0.1", f"--port={self.port}", "--username=turnout"]

    def start(self):
        if not (self.folder / "data").exists():
            options = ["--username=turnout", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
            self._run(self._bin / "initdb", "data", *options)
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        self._launch([self._bin / "postgres", "-D", "data", *settings], [self._bin / "pg_isready", *self._client])

    def client(self, program, url, *options):
        """Runs one of PostgreSQL's own programs, such as pg_dump, on a database, and returns what it prints."""
        command = [self._bin / program, f"--dbname={url}", *options]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    def new_database(self, *options):
        name = f"turnout_{secrets.token_hex(4)}"
        self._run(self._bin / "createdb", *self._client, *options, name)
        return f"postgresql://turnout@127.0.0.1:{self.port}/{name}"

    def drop_database(self, url):
        self._run(self._bin / "dropdb", *self._client, "--force", url.rpartition("/")[2])


class TemporalServer(_Server):
    def __init__(self, *, durable=False):
        self._program = find_program("temporal")
        super().__init__()
        self.address = f"127.0.0.1:{self.port}"
        self._options = ["--db-filename=temporal.db"] if durable else []

    def start(self):
        command = [self._program, "server", "start-dev", "--headless", "--ip=127.0.0.1", f"--port={self.port}"]
        probe = [self._program, "operator", "namespace", "describe", "--namespace=default", f"--address={self.address}"]
        probe += ["--disable-config-env", "--disable-config-file"]
        self._launch(command + self._options, probe, env={**os.environ, "TEMPORAL_VERSION_CHECK_DISABLED": "1"})
