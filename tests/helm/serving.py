"""A folder over HTTP, on loopback, for as long as a test lasts."""

import base64
import functools
import http.server
import threading


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if self.server.authorization in (None, self.headers["Authorization"]):
            super().do_GET()
        else:
            self.send_error(401)


def serve(test, folder, login=None):
    """Returns its host and port. `login` is USER:PASSWORD."""
    server = http.server.HTTPServer(
        ("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)
    )
    server.authorization = login and f"Basic {base64.b64encode(login.encode()).decode()}"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    test.addCleanup(server.server_close)
    test.addCleanup(server.shutdown)
    return f"127.0.0.1:{server.server_port}"
