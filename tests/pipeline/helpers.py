import csv
import json
import socket
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import psutil

TEXTS = "data/manifesto-project/texts"


def rewrite(path, change):
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows({**row, **change(row)} for row in rows)


def wait_for(condition, process, seconds=400):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert process.poll() is None, process.stdout.read() if process.stdout else "It has ended."
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def descendants(process, word=""):
    found = []
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if word in " ".join(child.cmdline()):
                    found.append(child)
    return found


def survivors(processes):
    return [one for one in psutil.wait_procs(processes, timeout=20)[1] if one.status() != psutil.STATUS_ZOMBIE]


def listening_hosts(processes):
    hosts = set()
    for one in processes:
        with suppress(psutil.Error):
            hosts |= {link.laddr.ip for link in one.net_connections() if link.status == psutil.CONN_LISTEN}
    return {host.removeprefix("::ffff:") for host in hosts}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def no_requests_beyond_loopback():
    """Yields an environment in which every other request comes to us instead, and fails if one does."""
    with receiver() as (proxy, asked):
        settings = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1,localhost,::1"}
        yield settings | {name.upper(): value for name, value in settings.items()}
    assert not asked


@contextmanager
def receiver(status=200):
    """Yields its address, and the list of each request's path and body. As a proxy, it lets nothing through."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(status)
            self.end_headers()

        def do_GET(self):
            received.append((self.path, None))
            self.send_error(403)

        do_CONNECT = do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", received
        server.shutdown()


def readers(api):
    """Which kinds of page in a browser get an answer from this server."""
    own = f"localhost:{httpx.URL(api).port}"
    pages = {
        "its own": {"Host": own, "Origin": f"http://{own}"},
        "another site's": {"Origin": "https://example.org"},
        "one whose name points at loopback": {"Host": "example.org"},
    }
    return [page for page, headers in pages.items() if httpx.get(f"{api}/health", headers=headers).is_success]
