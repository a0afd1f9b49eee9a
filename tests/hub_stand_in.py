"""Just enough of the Hub's HTTP API, on loopback, for the real huggingface_hub client.

The routes and fields are those that the client's `hf_api`, `_commit_api`, `_snapshot_download` and
`file_download` modules use. Every file goes up inline; LFS and Xet transfers are not imitated.
"""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN = "hf_stand_in"
NEEDS_A_PLAN = "Gradio Spaces on this hardware need a plan.\nSubscribe in your settings."


@dataclass
class Repo:
    private: bool = False
    commits: dict = field(default_factory=dict)  # id -> {path: bytes}, the newest last
    variables: dict = field(default_factory=dict)
    hardware: str | None = None

    def commit(self, files):
        commit = hashlib.sha1(repr((len(self.commits), sorted(files))).encode()).hexdigest()
        self.commits[commit] = files
        return commit

    @property
    def head(self):
        return list(self.commits)[-1]

    @property
    def files(self):
        return self.commits[self.head]


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos = {}
        self.cut_downloads = False
        self.refusal = 402  # of a Space that this free account may not have
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def add(self, name, files, private=False):
        return self.repos.setdefault(name, Repo(private)).commit(files)

    def stop(self):
        self.shutdown()
        self.server_close()


API = re.compile(r"/api/(?:models|spaces)/([^/]+/[^/]+)(?:/(\w+)(?:/([^/]+))?)?/?")
FILE = re.compile(r"/([^/]+/[^/]+)/(resolve)/([^/]+)/(.+)")


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def answer(self, body, status=200, **headers):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content_Length": len(content), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        if self.command != "HEAD":
            cut = self.server.cut_downloads and isinstance(body, bytes) and len(body) > 10_000
            self.wfile.write(b"" if cut else content)

    def handle_any(self):
        path = unquote(urlsplit(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        trusted = self.headers.get("Authorization") == f"Bearer {TOKEN}"
        if self.command == "POST" and not trusted:
            return self.answer({"error": "Invalid username or password."}, 401)
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        if path == "/api/validate-yaml":
            return self.answer({"errors": [], "warnings": []})
        route = API.fullmatch(path) or FILE.fullmatch(path)
        repo = route and self.server.repos.get(route[1])
        if not repo or (repo.private and not trusted):
            return self.answer({"error": "Not found"}, 401, X_Error_Code="RepoNotFound")
        commit = repo.head if route[3] in (None, "main") else route[3]
        if commit not in repo.commits:
            return self.answer({"error": "No revision"}, 404, X_Error_Code="RevisionNotFound")
        getattr(self, route[2] or "revision")(route, repo, commit, body)

    do_GET = do_HEAD = do_POST = handle_any

    def create(self, request):
        name = f"{request['organization']}/{request['name']}"
        exists = name in self.server.repos
        if request.get("sdk") == "gradio" and request.get("hardware") != "zero-a10g":
            return self.answer({"error": NEEDS_A_PLAN}, self.server.refusal)
        if not exists:
            self.server.add(
                name, {}, request.get("private") or request.get("visibility") == "private"
            )
            self.server.repos[name].hardware = request.get("hardware")
        kind = "spaces/" if request.get("type") == "space" else ""
        self.answer({"url": f"{self.server.url}/{kind}{name}"}, 409 if exists else 200)

    def revision(self, route, repo, commit, body):
        siblings = [{"rfilename": path} for path in repo.commits[commit]]
        self.answer(
            {"id": route[1], "sha": commit, "private": bool(repo.private), "siblings": siblings}
        )

    def tree(self, route, repo, commit, body):
        self.answer([
            {"type": "file", "path": path, "size": len(data), "oid": hashlib.sha1(data).hexdigest()}
            for path, data in repo.commits[commit].items()
        ])  # fmt: skip

    def resolve(self, route, repo, commit, body):
        data = repo.commits[commit][route[4]]
        self.answer(data, ETag=f'"{hashlib.sha1(data).hexdigest()}"', X_Repo_Commit=commit)

    def preupload(self, route, repo, commit, body):
        modes = {"uploadMode": "regular", "shouldIgnore": False}
        self.answer({"files": [{"path": f["path"], **modes} for f in json.loads(body)["files"]]})

    def commit(self, route, repo, commit, body):
        files = dict(repo.files)
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
            elif line["key"] == "deletedFile":
                del files[line["value"]["path"]]
        new = repo.commit(files)
        self.answer({"commitUrl": f"{self.server.url}/{route[1]}/commit/{new}", "commitOid": new})

    def variables(self, route, repo, commit, body):
        request = json.loads(body)
        repo.variables[request["key"]] = request["value"]
        self.answer({})
