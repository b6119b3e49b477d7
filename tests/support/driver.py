"""Drives the real window with xdotool, and follows it through its debug log."""

import os
import queue
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

PATIENCE_SECONDS = 45
LONGEST_WAIT_SECONDS = 180
SEARCH_PAUSE_SECONDS = 0.1
ANIMATION_SECONDS = 0.3
AUTOSAVE_SECONDS = 2.5
MOST_TABS = 100
EVENTS_IN_COMPLAINT = 30
Event = dict[str, str]
Found = TypeVar("Found")


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS)


def wait_until(holds: Callable[[], bool], complaint: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(complaint)
        time.sleep(SEARCH_PAUSE_SECONDS)


class Window:
    def __init__(self, folder: Path, *arguments: object, **environment: str) -> None:
        self.folder = folder
        self.events: list[Event] = []
        self.problems: list[str] = []
        self._messages: list[str] = []
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._pongs = threading.Semaphore(0)
        self._layouts = 0
        self.process = subprocess.Popen(
            ["seedcut", *map(str, arguments)],
            cwd=folder,
            env={
                **os.environ,
                "G_MESSAGES_DEBUG": "Seedcut",
                "GSETTINGS_BACKEND": "memory",
                "GTK_A11Y": "none",
                "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                "LC_ALL": "C.UTF-8",
                "SEEDCUT_MODEL_DIR": "",
                "XDG_CACHE_HOME": str(folder / ".cache"),
                "XDG_DATA_HOME": str(folder / ".data"),
                "XDG_STATE_HOME": str(folder / ".state"),
                **environment,
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()
        self.id = "" if "WAYLAND_DISPLAY" in environment else self.focus("Seedcut$")

    def _read(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as output:
            for line in output:
                if "CRITICAL" in line or "Seedcut-WARNING" in line:
                    self.problems.append(line)
                if "Seedcut-DEBUG" not in line:
                    self._messages.append(line)
                elif (text := line.split(": ", 3)[3].strip()) == "pong":
                    self._pongs.release()
                else:
                    self._layouts += text.startswith("layout")
                    self._lines.put(text)
        self._lines.put(None)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def _keep_trying(self, search: Callable[[], Found], complaint: str) -> Found:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                return search()
            except subprocess.CalledProcessError:
                # It is not there yet, or another window closed during the search.
                time.sleep(SEARCH_PAUSE_SECONDS)
        self.kill()
        raise self._failure(complaint)

    def _failure(self, complaint: str) -> RuntimeError:
        """With the end of the log, since a failure that depends on timing may not come again."""
        unread = [line for line in self._lines.queue if line is not None]
        log = [f"{event['kind']} {event['text']}" for event in self.events] + unread
        told = [line for line in log if not line.startswith("stall")][-EVENTS_IN_COMPLAINT:]
        return RuntimeError("\n".join([complaint, *told, *map(str.rstrip, self._messages)]))

    def sync(self) -> None:
        """Waits until the input so far is handled and painted, and the layout stands still.

        No pause is long enough for that: software GL can compile shaders for many seconds.
        """
        layouts = None
        while layouts != self._layouts:
            layouts = self._layouts
            self.process.send_signal(signal.SIGUSR1)
            if not self._pongs.acquire(timeout=PATIENCE_SECONDS):
                raise self._failure("the window does not answer")

    def rest(self, seconds: float = ANIMATION_SECONDS) -> None:
        """Also waits for the timers that the input has started, such as a scroll or a button's."""
        self.sync()
        time.sleep(seconds)
        self.sync()

    def focus(self, title: str) -> str:
        """There is no window manager to do it."""

        def find_and_focus() -> str:
            found = xdotool("search", "--onlyvisible", "--name", title).split()[-1]
            xdotool("windowfocus", "--sync", found)
            return found

        found = self._keep_trying(find_and_focus, f"no window is called {title}")
        self.sync()
        return found

    def _next_event(self) -> Event:
        """A log line's key=value pairs, with its first word as "kind" and the rest as "text"."""
        try:
            line = self._lines.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            raise self._failure("the window has fallen silent") from None
        if line is None:
            raise self._failure("the window has ended")
        name, _, text = line.partition(" ")
        event = {"kind": name, "text": text}
        event.update(word.partition("=")[::2] for word in text.split() if "=" in word)
        self.events.append(event)
        return event

    def wait_for(self, kind: str, accept: Callable[[Event], bool] = lambda _: True) -> Event:
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while (event := self._next_event())["kind"] != kind or not accept(event):
            if time.monotonic() > deadline:
                raise self._failure(f"the window is busy, but no such {kind} comes")
        return event

    def last(self, kind: str) -> Event:
        return next(event for event in reversed(self.events) if event["kind"] == kind)

    def current(self, kind: str, accept: Callable[[Event], bool] = lambda _: True) -> Event:
        """Like wait_for(), but the last event of that kind may be the one."""
        if any(event["kind"] == kind for event in self.events) and accept(self.last(kind)):
            return self.last(kind)
        return self.wait_for(kind, accept)

    def _is_final(self, frame: Event) -> bool:
        return frame["draft"] == "0" and frame["document"] == self.last("edit")["document"]

    def settle(self) -> Event:
        """Waits for an edit, and then for a final frame of the newest document."""
        self.wait_for("edit")
        return self.wait_for("frame", self._is_final)

    def wait_for_file(self, name: str) -> None:
        wait_until((self.folder / name).exists, f"{name} does not appear")

    def wait_for_autosave(self) -> None:
        """The first one can come in the middle of a stroke."""
        self.rest(AUTOSAVE_SECONDS)
        self.current("autosave")

    def capture(self) -> NDArray[np.uint8]:
        """The window's RGB pixels, as the screen has them."""
        self.rest()
        dump = self._keep_trying(
            lambda: subprocess.check_output(["xwd", "-silent", "-id", self.id]),
            "the window cannot be captured",
        )
        header = np.frombuffer(dump, ">u4", 25)
        width, height = header[4:6]
        rows = np.frombuffer(dump, np.uint8, offset=int(header[0] + 12 * header[19]))
        return rows.reshape(height, -1, 4)[:, :width, 2::-1]

    def point_at(self, x: float, y: float) -> list[object]:
        """xdotool's words for moving to the centre of an image pixel."""
        frame = self.last("frame")
        across, down = (
            int(int(frame[corner]) + (position + 0.5) * float(frame["zoom"]))
            for corner, position in (("left", x), ("top", y))
        )
        return ["mousemove", "--window", self.id, across, down]

    def drag(
        self, points: Sequence[tuple[float, float]], button: int = 1, pause: float = 0.03
    ) -> None:
        self.sync()
        self.catch_up()
        words = [*self.point_at(*points[0]), "sleep", 0.05, "mousedown", button]
        for point in points[1:]:
            words += ["sleep", pause, *self.point_at(*point)]
        xdotool(*words, "sleep", pause, "mouseup", button)

    def draw(
        self, points: Sequence[tuple[float, float]], button: int = 1, pause: float = 0.03
    ) -> None:
        self.drag(points, button, pause)
        self.wait_for("release")
        self.wait_until_final()

    def press(self, *keys: str) -> Event:
        """For keys that end in an edit or another selection."""
        self.catch_up()
        xdotool("key", *keys)
        return self.settle()

    def fill_in(self, key: str, text: str) -> None:
        xdotool("key", key)
        self.sync()
        xdotool("type", text)
        self.sync()

    def type_into(self, key: str, text: str) -> None:
        self.fill_in(key, text)
        self.press("Return")

    def catch_up(self) -> None:
        while not self._lines.empty():
            self._next_event()

    def wait_until_final(self) -> None:
        self.sync()
        self.catch_up()
        self.current("frame", self._is_final)

    def find_slider(self, name: str) -> Event:
        """Tabs through the controls until the slider of that flag has the focus."""
        for _ in range(MOST_TABS):
            self.catch_up()
            xdotool("key", "Tab")
            while (event := self._next_event())["kind"] != "tab":
                if event["kind"] == "slider" and event["name"] == name:
                    # The sidebar scrolls to the focus, so its place is only known on coming back.
                    for key in ("shift+Tab", "Tab"):
                        self.rest()
                        xdotool("key", key)
                    return self.wait_for("slider", lambda slider: slider["name"] == name)
        raise RuntimeError(f"there is no slider for {name}")

    def drag_slider(self, name: str, offsets: Sequence[int], pause: float | None = None) -> None:
        """Without a `pause` each move waits for the window, which merges those that queue up."""
        slider = self.find_slider(name)
        move = ["mousemove", "--window", self.id]
        x, y = int(slider["x"]), slider["y"]
        wait = self.sync if pause is None else lambda: time.sleep(pause)
        for words in ([*move, x, y], ["mousedown", 1], *([*move, x + by, y] for by in offsets)):
            xdotool(*words)
            wait()
        xdotool("mouseup", 1)

    def choose_file(self, title: str, name: str) -> None:
        """The titles of dialogs that save start with ^."""
        self.focus(title)
        self.rest()
        xdotool("key", "ctrl+a" if title.startswith("^") else "ctrl+l")
        # Completion would race with the typing. With a sign behind the cursor, no name matches.
        xdotool("key", "equal", "Home", "type", "--delay", 4, self.folder / name)
        self.rest()
        xdotool("key", "shift+End", "Delete")
        self.rest()
        xdotool("key", "Return")

    def export(self, keys: str, name: str, kind: int | None = None) -> None:
        """`kind` is a place in the dialog's first list."""
        xdotool("key", keys)
        if keys == "ctrl+e":
            self.choose_kind("^Export$", kind)
        self.choose_file("^Export As", name)
        self.wait_for("toast", lambda toast: toast["text"].startswith("Exported"))
        self.focus("Seedcut$")

    def _surfaces(self) -> set[str]:
        """The X windows on screen. A list or a menu is one of its own."""
        found = self._keep_trying(
            lambda: xdotool("search", "--onlyvisible", "--pid", self.process.pid),
            "no window is on screen",
        )
        return set(found.split())

    def use_popup(self, opener: str, *keys: str) -> None:
        """The last key closes it. Keys that came before it is on screen would go elsewhere."""
        self.sync()
        before = self._surfaces()
        xdotool("key", opener)
        wait_until(lambda: bool(self._surfaces() - before), f"{opener} opens nothing")
        popup = self._surfaces() - before
        self.rest()
        xdotool("key", *keys)
        wait_until(lambda: not popup & self._surfaces(), f"what {opener} opened stays")
        self.sync()

    def choose_from_list(self, mnemonic: str, place: int) -> None:
        self.use_popup(mnemonic, "Home", *["Down"] * place, "Return")

    def choose_kind(self, title: str, kind: int | None) -> None:
        self.focus(title)
        if kind is not None:
            self.choose_from_list("alt+w", kind)
        self.rest()
        xdotool("key", "alt+e")

    def save(self, name: str) -> None:
        xdotool("key", "ctrl+s")
        self.choose_file("^Save Project", name)
        self.wait_for("toast", lambda toast: toast["text"] == "Saved")
        self.focus("Seedcut$")

    def answer(self, title: str, keys: str) -> None:
        self.focus(title)
        xdotool("key", keys)
