import threading
from contextlib import contextmanager

from rummisolve.web.server import Server


@contextmanager
def running_server(host=None, port=0, key=None):
    server = Server(host, port, key)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()
