"""A real nginx, set up as docs/hosts/hosting.md says."""

import re
import subprocess
import time
from contextlib import contextmanager

from tests.support.hosted import CHECKOUT
from tests.support.services import program


def block(language, changes):
    text = re.search(rf"```{language}\n(.*?)```", (CHECKOUT / "docs/hosts/hosting.md").read_text(), re.DOTALL)[1]
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@contextmanager
def nginx(folder, secure, plain, upstreams, root=""):
    """Only addresses and paths are changed. Nothing outside `root` reaches the game."""
    making = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    naming = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([program("openssl", "openssl"), *making, *naming], cwd=folder, check=True, capture_output=True)
    changes = {
        "127.0.0.1:8000": f"127.0.0.1:{upstreams[0]}",
        "# server 10.0.0.2:8000": f"server 127.0.0.1:{upstreams[-1]}",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "/etc/letsencrypt/live/game.example.org": folder,
        "/var/log/nginx": folder,
        "location / ": f"location {root}/ ",
    }
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (settings := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {paths} {block('nginx', changes)} }}"
    )
    with subprocess.Popen([program("nginx", "nginx"), "-e", "stderr", "-c", settings]) as process:
        try:
            while not (folder / "pid").exists():  # which it writes once it is listening
                assert process.poll() is None
                time.sleep(0.05)
            yield
        finally:
            process.terminate()
