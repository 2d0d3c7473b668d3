"""A server on loopback that follows the sequence and failure rules that Zoom documents for captions."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

SIGNATURE = "nY%2bXs3cr3t"
QUERY = f"id=200610693&ns=GZHkEA==&expire=86400&spparams=id%2Cns%2Cexpire&signature={SIGNATURE}"


class ZoomStandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/closedcaption?{QUERY}"
        self.last_number = 0
        self.started = True
        self.failures = []
        self.responding = threading.Event()
        self.responding.set()
        self.attempts, self.captions = [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.responding.set()
        self.shutdown()
        self.server_close()

    @property
    def text(self):
        return "".join(text for _, text in self.captions)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != f"/closedcaption/seq?{QUERY}":
            return self._answer(403)
        self._answer(200 if self.server.started else 400, str(self.server.last_number))

    def do_POST(self):
        zoom = self.server
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if not self.path.startswith(f"/closedcaption?{QUERY}&"):
            return self._answer(403)
        fields = parse_qs(self.path)
        if fields["lang"] != ["th-TH"] or not self.headers["Content-Type"].startswith("text/plain"):
            return self._answer(403)
        (number,) = map(int, fields["seq"])
        zoom.attempts.append(number)
        zoom.responding.wait()
        if zoom.failures or not zoom.started:
            return self._answer(zoom.failures.pop(0) if zoom.failures else 400)
        if number > zoom.last_number:
            zoom.last_number = number
            zoom.captions.append((number, text))
        self._answer(200, "2025-01-01T00:00:00.000")

    def _answer(self, status, body=""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if status == 302:
            self.send_header("Location", f"/closedcaption/seq?{QUERY}")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
