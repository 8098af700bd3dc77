"""The two ways to host the site, each as a set of parts that can be killed."""

import signal
import ssl
import time
from contextlib import ExitStack

import httpx
import psutil

from tests.faults.warm import Command
from tests.fixtures.servers import Nginx, Postgres, Redis, is_listening
from tests.fixtures.site import Site, free_port, is_alive, is_healthy, wait_for

METRICS_TOKEN = "fleet"


def kill(process):
    process.kill()
    wait_for(lambda: not is_alive(process), "a killed process to go")


class Fleet(ExitStack):
    """nginx with HTTPS, two web processes, two workers for each queue, beat, Redis and PostgreSQL over TLS."""

    parts = ("web-0", "clock-0", "beat", "redis", "postgres", "web-1", "chores-0", "clock-1", "chores-1", "web")

    def __enter__(self):
        with ExitStack() as stack:
            host = Site()
            stack.callback(host.close)
            self.ports = [free_port(), free_port()]
            self.postgres = stack.enter_context(Postgres(host.folder))
            self.redis = stack.enter_context(Redis(host.folder))
            self.nginx = stack.enter_context(Nginx(host.folder, self.ports))
            self.url = self.nginx.url
            self.tls = ssl.create_default_context(cafile=self.nginx.certificate)
            self.site = Site(
                DATABASE_URL=self.postgres.url,
                REDIS_URL=self.redis.url,
                UNO_PUBLIC_URL=self.url,
                UNO_SECRET_KEY="the same on every machine, and long enough to be a key",
                UNO_METRICS_TOKEN=METRICS_TOKEN,
            )
            stack.callback(self.site.close)
            self.site.manage("migrate")
            self.processes = {}
            stack.callback(self._end_all)
            for part in self.parts:
                if part not in ("redis", "postgres", "web"):
                    self._spawn(part)
            wait_for(self.healthy, "the fleet", 240)
            self.push(stack.pop_all())
        return self

    def healthy(self):
        return all(is_healthy(f"http://127.0.0.1:{port}") for port in self.ports)

    def crash(self, part, seconds):
        """`kill -9`, and a new one that many seconds later. "web" is both web processes."""
        if part == "postgres":
            kill(self.postgres.server())
            time.sleep(seconds)
            self.postgres.start()  # Not tied: it would stop with this thread.
            return
        victims = [name for name in (*self.processes, "redis") if name.startswith(part)]
        for name in victims:
            process = psutil.Process((self.redis.process if name == "redis" else self.processes[name]).pid)
            assert is_alive(process), f"{name} had stopped by itself:\n{self.site.log[-3000:]}"
            kill(process)
        time.sleep(seconds)
        for name in victims:
            self.redis.start() if name == "redis" else self._spawn(name)

    def restart(self, number):
        """Restarts a web process as a host would."""
        self.processes[f"web-{number}"].terminate()
        self.processes[f"web-{number}"].join()
        self._spawn(f"web-{number}")
        wait_for(lambda: is_listening(self.ports[number]), "the web process")

    def metrics(self, number):
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        return httpx.get(f"http://127.0.0.1:{self.ports[number]}/metrics", headers=headers, timeout=30).text

    def _spawn(self, part):
        kind, _, number = part.partition("-")
        if kind == "web":
            self.processes[part] = Command(self.site, "web", "--port", self.ports[int(number)])
        else:
            self.processes[part] = Command(self.site, *(["beat"] if kind == "beat" else ["worker", kind]))

    def _end_all(self):
        for process in self.processes.values():
            process.kill()
            process.join()


class OneMachine(ExitStack):
    """`manage.py up`, which restarts its parts by itself."""

    parts = ("web", "clock", "beat", "postgres", "chores", "everything")
    tls = None

    def __enter__(self):
        self.site = self.enter_context(Site())
        self.url = self.site.url
        return self

    def healthy(self):
        return is_healthy(self.url)

    def crash(self, part, seconds):
        if part == "everything":
            self.site.kill()
            time.sleep(seconds)
            self.site.start()
        else:
            victim = wait_for(lambda: self.site.child(part), part)
            self.site.process.send_signal(signal.SIGSTOP)  # Holds back the restart.
            try:
                kill(victim)
                time.sleep(seconds)
            finally:
                self.site.process.send_signal(signal.SIGCONT)
