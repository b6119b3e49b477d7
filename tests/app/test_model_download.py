"""--download-model against servers on the loopback interface."""

import os
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from fixtures import ScratchTest

FILE = "model.safetensors"
ADDRESS = f"/facebook/sam2.1-hiera-tiny/resolve/de431c4043854a71d8101e17995dfe596bf101a5/{FILE}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200 if self.server.body else 404)
        self.send_header("Content-Length", len(self.server.body))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


class DownloadTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.hub = self.serve()

    def serve(self):
        server = HTTPServer(("127.0.0.1", 0), Handler)
        server.asked, server.body = [], b""
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server

    def download(self, options="", status=1, **environment):
        usual = {
            **{name: text for name, text in os.environ.items() if "proxy" not in name.lower()},
            "HF_ENDPOINT": self.hub.address,
            "SEEDCUT_MODEL_DIR": "",
            "XDG_CURRENT_DESKTOP": "",
            "XDG_DATA_HOME": str(self.folder / "data"),
        }
        return self.cli(
            f"--download-model {options}", status=status, env=usual | environment
        ).stderr

    def test_the_real_model(self):
        model = Path(os.environ.get("SEEDCUT_MODEL_DIR", self.folder), FILE)
        if not model.exists():
            self.skipTest("SEEDCUT_MODEL_DIR holds no model")
        self.hub.body = model.read_bytes()
        self.assertIn("Apache 2.0", self.download("--model new/folder", status=0))
        self.assertEqual(os.listdir(self.folder / "new/folder"), [FILE])
        self.assertIn("ready", self.download("--model new/folder", status=0))
        self.assertEqual(self.hub.asked, [ADDRESS])

    def test_endpoint(self):
        self.assertIn("404", self.download(HF_ENDPOINT=f"{self.hub.address}/mirror/"))
        self.assertEqual(self.hub.asked, [f"/mirror{ADDRESS}"])
        self.assertIn("HF_ENDPOINT", self.download(HF_ENDPOINT="not an address"))
        self.assertEqual(list(self.folder.rglob(f"{FILE}*")), [])

    def test_proxy(self):
        proxy = self.serve()
        self.download(http_proxy=proxy.address)
        self.assertEqual((proxy.asked, self.hub.asked), ([self.hub.address + ADDRESS], []))

    def test_another_file_is_reported_and_kept(self):
        for folder, options, environment in (
            ("data/seedcut/model", "", {}),
            ("named", "", {"SEEDCUT_MODEL_DIR": "named"}),
            ("given", "--model given", {"SEEDCUT_MODEL_DIR": "named"}),
        ):
            (self.folder / folder).mkdir(parents=True)
            self.write(f"{folder}/{FILE}", "other")
            self.assertIn(f"{folder}/{FILE} is damaged", self.download(options, **environment))
            self.assertEqual(self.read(f"{folder}/{FILE}"), b"other")
        self.assertEqual(self.hub.asked, [])

    def test_wrong_usage(self):
        self.assertIn("--model", self.download("photo.png", status=2))
        self.assertIn("Not a directory", self.download("--model photo.png"))


if __name__ == "__main__":
    unittest.main()
