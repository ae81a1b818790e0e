"""What only a real process shows: signals, pipes, terminals and imports."""

import os
import pty
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "mathtypos"]
REPOSITORY = Path(__file__).parents[2]


@contextmanager
def started(*arguments, **streams):
    """The process is killed after a minute, so that a test which waits for its output fails and ends."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*COMMAND, *arguments], preexec_fn=hear_ctrl_c, **streams) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def read_until(descriptor, marker):
    output = b""
    # A terminal raises where a pipe would end.
    with suppress(OSError):
        while marker not in output and (more := os.read(descriptor, 4096)):
            output += more
    assert marker in output
    return output


def test_a_closed_pipe_ends_the_run_quietly(folder):
    (folder / "a.md").write_text("1 + 1 = 3\n\n" * 2000)
    with started("check") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_with_no_output_at_all_the_exit_code_still_tells(folder):
    (folder / "a.md").write_text("1 + 1 = 3")
    run = subprocess.run(f"{shlex.join(COMMAND)} check >&-", shell=True, capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (1, b"")


def test_watch_follows_edits_new_files_and_settings_until_ctrl_c(folder):
    def save(name, text):
        (folder / "draft").write_text(text)
        (folder / "draft").replace(folder / name)

    save("a.md", "1 + 1 = 2")
    with started("check", "--watch") as process:
        output = process.stdout.fileno()
        read_until(output, b"no mistakes in 1 file")
        save("a.md", "1 + 1 = 3")
        read_until(output, b"1 error in 1 file")
        save("b.md", "1 + 1 = 3")
        read_until(output, b"2 errors in 2 files")
        save("mathtypos.toml", 'disable = ["wrong-result"]')
        read_until(output, b"no mistakes in 2 files")
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
        assert process.wait() == 130


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_it_is_declined(no_color, folder, monkeypatch):
    monkeypatch.setenv("NO_COLOR", no_color)
    (folder / "a.md").write_text("1 + 1 = 3")
    screen, terminal = pty.openpty()
    with started("check", stdout=terminal, stderr=terminal):
        os.close(terminal)
        assert (b"\x1b[1;31m" in read_until(screen, b"Claims")) == (not no_color)
    os.close(screen)


def test_a_long_run_shows_progress_and_then_clears_it(folder):
    os.mkfifo("slow.md")
    screen, terminal = pty.openpty()
    with started("check", "slow.md", stdout=terminal, stderr=terminal):
        os.close(terminal)
        with open("slow.md", "w"):
            threading.Event().wait(0.6)
        assert b"1/1 files, 0 s left\r\x1b[KFound" in read_until(screen, b"Claims")
    os.close(screen)


def test_a_small_check_loads_no_heavy_package(folder):
    (folder / "a.md").write_text("3 + 4 = 8")
    (folder / "mathtypos.toml").write_text('exclude = ["drafts/", "*.generated.md"]')
    script = "import sys, mathtypos.cli as cli; cli.main(['check', 'a.md']); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    loaded = set(output.splitlines()[-1].split())
    assert "mathtypos.cli.formats.full" in loaded
    assert not loaded & {"rich", "pathspec", "mpmath", "pygls", "jinja2", "difflib"}


def test_a_terminal_that_knows_only_ascii_is_no_obstacle(folder, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (folder / "a.md").write_text("3 × 4 = 13", encoding="utf-8")
    run = subprocess.run([*COMMAND, "check"], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (1, b"")


def test_the_pre_commit_hook_reports_and_honours_exclusions(folder, monkeypatch):
    """The published hook, run from this environment instead of one that pre-commit would build."""
    hook = (REPOSITORY / ".pre-commit-hooks.yaml").read_text().replace("language: python", "language: system")
    hook = hook.replace("entry: mathtypos", f"entry: {shlex.join(COMMAND)}")
    files = {
        ".pre-commit-config.yaml": "repos:\n- repo: local\n  hooks:\n  " + hook.replace("\n", "\n  "),
        "mathtypos.toml": 'exclude = ["old.md"]',
        **dict.fromkeys(("new.md", "old.md", "script.py"), "1 + 1 = 3"),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(folder / ".git" / "pre-commit"))
    for command in ("init", "add ."):
        subprocess.run(["git", *command.split()], check=True, capture_output=True)
    run = subprocess.run(
        [sys.executable, "-m", "pre_commit", "run"], capture_output=True, text=True, check=False
    )
    assert run.returncode == 1
    assert "Found 1 error in 1 file" in run.stdout
    assert (folder / "new.md").read_text() == "1 + 1 = 3"
