"""Runs VS Code, as code-server, with the extension installed, and drives it in Chromium."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
from urllib.parse import urlencode

from tests.editors.tools import CHECKOUT, PATIENCE, find_tool, missing, scratch_environment

EXTENSION = CHECKOUT / "editors" / "vscode"
_QUIET = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
}


@contextlib.contextmanager
def chromium():
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("the Python package playwright")
    program = find_tool("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@contextlib.contextmanager
def code_server(vsix, folder, *, trusting=True, path=None, settings=None):
    """Yields the address. Unless `trusting`, each workspace opens in restricted mode."""
    program = find_tool("code-server")
    (folder / "user" / "User").mkdir(parents=True)
    (folder / "user" / "User" / "settings.json").write_text(json.dumps(_QUIET | (settings or {})))
    environment = scratch_environment(folder) | {"EXTENSIONS_GALLERY": "{}"}
    # Under another Node.js than its own, code-server opens but runs no extension.
    environment["PATH"] = f"{program.parent}{os.pathsep}{path or environment['PATH']}"
    # Or else it would take its PATH from a login shell.
    environment["VSCODE_CLI"] = "1"
    command = [program, "--user-data-dir", folder / "user", "--extensions-dir", folder / "extensions"]
    subprocess.run([*command, "--install-extension", vsix], env=environment, timeout=PATIENCE, check=True)

    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()
    command += ["--bind-addr", f"{host}:{port}", "--auth", "none", "--disable-proxy", "--disable-telemetry"]
    command += ["--disable-update-check", "--disable-getting-started-override"]
    if trusting:
        command.append("--disable-workspace-trust")
    with subprocess.Popen(command, env=environment, start_new_session=True) as server:
        try:
            wait_until(lambda: server.poll() is not None or _is_listening(host, port))
            assert server.poll() is None, "code-server did not start"
            yield f"{host}:{port}"
        finally:
            # Extension hosts outlive the browser, and their parent too.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)


def _is_listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


class Window:
    def __init__(self, browser, address, file, **page_options):
        self.page = page = browser.new_page(**page_options)
        page.set_default_timeout(PATIENCE * 1000)
        # The workbench would fetch fonts and notices from elsewhere.
        page.route(lambda url: not url.startswith(f"http://{address}/"), lambda route: route.abort())
        payload = json.dumps([["openFile", f"vscode-remote://{address}{file}"]])
        page.goto(f"http://{address}/?{urlencode({'folder': file.parent, 'payload': payload})}")
        self.underlines = page.locator(".squiggly-error")
        self.problems = page.locator(".markers-panel .monaco-list-row:has(.marker-message-line)")
        self.text = page.locator(".editor-instance .view-lines").first
        self.status = page.locator("#mathtypos\\.mathtypos\\.status")
        self.notices = page.locator(".notification-list-item-message")

    def show_problems(self):
        self.page.click("#status\\.problems")

    def open_quick_fixes(self, underline):
        """VS Code drops the menu if the cursor is still settling, so this tries until it stays."""
        box = underline.bounding_box()
        self.page.mouse.click(box["x"] + 2, box["y"] + box["height"] / 2)
        first = self.page.locator(".action-widget .monaco-list-row.focused")

        def is_open():
            if not first.is_visible():
                self.page.keyboard.press("Control+.")
                self.page.wait_for_timeout(1000)
            return first.is_visible()

        wait_until(is_open)
        return first

    def run(self, command):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{command}")
        self.page.locator(f'.quick-input-list .monaco-list-row[aria-label^="{command}"]').first.click()
