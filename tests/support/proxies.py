"""Real Caddy and nginx on loopback, with all their files in one folder.

Caddy's admin endpoint, automatic certificates and trust-store install are all turned off.
"""

import contextlib
import os
import shutil
import socket
import subprocess

from support.servers import PATIENCE, wait_until

CADDY = """{{
    admin off
    auto_https off
    skip_install_trust
    ocsp_stapling off
    storage file_system {folder}/caddy
}}
"""
CADDY_SITE = """https://:{port} {{
    bind 127.0.0.1
    tls {folder}/cert.pem {folder}/key.pem
    {lines}
}}
"""
NGINX = """daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    {temporary}
    ssl_certificate {folder}/cert.pem;
    ssl_certificate_key {folder}/key.pem;
    {sites}
}}
"""
NGINX_SITE = "server {{ listen 127.0.0.1:{port} ssl; location / {{ {lines} }} }}\n"


def free_ports(count):
    with contextlib.ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def make_certificate(folder):
    """For 127.0.0.1, signed by itself. Only a client that is given the file trusts it."""
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
    options += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *options.split()], cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem"


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def proxy(name, folder, port, lines):
    """One HTTPS site on `port`. `lines` are its own part of the configuration."""
    program = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    assert program, f"These tests need {name}, which ./check --full installs."
    config, log = folder / f"{name}.conf", folder / f"{name}.log"
    site = {"folder": folder, "port": port, "lines": lines}
    if name == "caddy":
        config.write_text((CADDY + CADDY_SITE).format(**site))
        command = [program, "run", "--adapter", "caddyfile", "--config", config]
    else:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        config.write_text(
            NGINX.format(temporary=temporary, sites=NGINX_SITE.format(**site), **site)
        )
        command = [program, "-e", "stderr", "-p", folder, "-c", config]
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    with log.open("w") as output:
        process = subprocess.Popen(command, stderr=output, env={"PATH": os.environ["PATH"], **home})
    try:
        wait_until(lambda: process.poll() is not None or listens(port), f"{name} to start")
        assert process.poll() is None, log.read_text()
        yield
    finally:
        process.kill()
        process.wait(PATIENCE)
