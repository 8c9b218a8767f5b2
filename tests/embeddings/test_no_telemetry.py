"""The libraries that fetch and run the model report their use to their makers unless they are told not to."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.embeddings.helpers import COLOURS, COLOURS_ASKED, found, save, warm


def test_running_the_model_leaves_no_device_id_and_no_queue_of_events(neural_user):
    save(neural_user, COLOURS)
    warm(neural_user)
    assert COLOURS in found(neural_user, COLOURS_ASKED)
    assert [path.name for path in neural_user.home.glob(".*")] == [".passalong"]


def test_a_download_asks_only_for_the_model_and_does_not_name_the_agent(user):
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append((self.path, "agent/" in self.headers["User-Agent"]))
            self.send_error(404)

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = {"HF_HUB_OFFLINE": "0", "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "AI_AGENT": "codex"}
        done = user.run("config", "model", "acme/model", env=env, status=None)
        hub.shutdown()
    assert "could not be fetched" in done.stderr
    assert set(requests) == {("/acme/model/resolve/main/tokenizer.json", False)}
