"""A server of files on the loopback that can fail, hang and break off as real ones do."""

import hashlib
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked and server.takes_ranges else 0
        server.requests.append((self.path, start))
        content = server.files.get(self.path.rpartition("/")[2])
        if server.status or content is None or start >= len(content):
            self.send_error(server.status or (404 if content is None else 416))
            return
        self.send_response(206 if start else 200)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content[start : server.stop_at][: server.most_at_once])
        if server.hangs:
            server.released.wait()

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(files):
    """Serves `files` by the last part of the path, at `.address`. `.requests` are (path, start).

    Set `.status` to fail, `.stop_at` to send nothing past a byte, `.most_at_once` to break off
    each reply, `.hangs` to keep the connection open then, or `.takes_ranges`.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.files, server.requests, server.released = dict(files), [], threading.Event()
    server.status = server.stop_at = server.most_at_once = None
    server.hangs, server.takes_ranges = False, True
    server.address = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.released.set()
        server.shutdown()
        server.server_close()
