"""ZeroGPU's scheduler, on loopback, for the real `spaces` package; its routes are those of
`spaces.zero.api`. Run as a script, this is a Space that uses it."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

CARD = {"idle": True, "nvidiaIndex": 0, "nvidiaUUID": "GPU-0", "allowToken": "allowed"}
ANSWERS = {  # by the visitor's token
    "welcome": (200, CARD),
    "unlucky": (200, CARD | {"nvidiaIndex": 1, "nvidiaUUID": "broken"}),
    "spent": (429, {"left": 0, "wait": 3600}),
    "crowded": (503, {}),
    "queued": (503, {}),  # once the test is over
}


class Scheduler(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.over = [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.over.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        self.server.calls.append((address.path, query))
        if query.get("token") == "queued":
            self.server.over.wait()
        status, body = ANSWERS[query["token"]] if address.path == "/schedule" else (200, {})
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def run_space():
    """Only the card is imitated: the forked worker gets PyTorch on the CPU in its place."""
    import torch

    torch.version.cuda = "13.0"  # a Space has a CUDA build
    torch._C._cuda_init = None
    torch.cuda._is_in_bad_fork = bool  # False, from a function that can be pickled
    torch.cuda.get_arch_list = lambda: ["sm_90", "sm_120"]

    from app import launch, pricing, server, zero_gpu  # which must bring `spaces` in by itself

    from spaces.zero import torch as card  # isort: skip

    from layoutflow import LayoutFlow

    catalogue = server.Catalogue(["publaynet"])
    assert catalogue.bulk_pipelines["publaynet"].sampler.runtime.device.type == "cuda"

    def start_card(name):
        assert name != "broken"

    def move_to_card(callback):
        model = catalogue["publaynet"].model
        catalogue.bulk_pipelines["publaynet"] = LayoutFlow(model, "cpu", "torch")

    card.init, card.move = start_card, move_to_card
    server.Catalogue = lambda *arguments: catalogue
    pricing.GPU_START = 0.001  # so that a few samples are bulk
    page = launch(block=False)
    print("Space at", page.local_url, flush=True)
    while line := os.read(0, 100):  # a fork would inherit the lock of `sys.stdin`, and hang
        zero_gpu.PATIENCE_SECONDS = float(line)
        print("set", flush=True)


if __name__ == "__main__":
    run_space()
