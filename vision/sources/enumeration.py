"""Asks the system for its cameras. It also runs as a script, so it imports nothing of ours."""

import json
import subprocess
import sys

Entry = tuple[int, str | None, str | None]
"""A camera's number, name and path."""
_PATIENCE_S = 20


def system_cameras(backend: int) -> list[Entry]:
    try:
        return _ask_a_child(backend) if sys.platform == "darwin" else _ask(backend)
    except Exception:  # It calls into each system's own libraries, and a number can still be typed.
        return []


def _ask(backend: int) -> list[Entry]:
    from cv2_enumerate_cameras import enumerate_cameras

    return [(found.index, found.name, getattr(found, "path", None)) for found in enumerate_cameras(backend)]


def _ask_a_child(backend: int) -> list[Entry]:
    """macOS renews a process's list only while its main thread's run loop turns, which ours never does."""
    command = [sys.executable, "-P", __file__, str(backend)]
    child = subprocess.run(command, capture_output=True, check=True, timeout=_PATIENCE_S)
    return [(number, name, path) for number, name, path in json.loads(child.stdout.splitlines()[-1])]


if __name__ == "__main__":
    print(json.dumps(_ask(int(sys.argv[1]))))
