"""The process that Octave starts and talks to, through its pipes alone."""

import gc
import os
import signal
import sys
import tempfile
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np

from nnctrl.errors import ArgumentError, NnctrlError, warn
from nnctrl.legacy.run.calls import call, received
from nnctrl.legacy.run.channel import Channel, Request
from nnctrl.legacy.run.figures import hand_over
from nnctrl.legacy.run.library.graphics import toolbox, windows
from nnctrl.legacy.run.library.graphics.dispatch import dispatch
from nnctrl.legacy.run.library.graphics.objects import placeholder
from nnctrl.legacy.run.networks import counted_from_one
from nnctrl.legacy.run.random_blocks import RandomBlocks
from nnctrl.legacy.run.sources import SERVICES
from nnctrl.matlab.habits import IN_SCRIPT
from nnctrl.matlab.random.stream import STREAM
from nnctrl.nnet.functions.registry import PLOTS


class CallbackFailed(Exception):
    """Octave has the error itself, and throws it again."""


class Worker:
    """Answers calls, also those that Octave makes during a callback."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._random_blocks = channel, RandomBlocks()
        self._warned: set[str] = set()
        self._is_script = "NNCTRL_RUN" in os.environ
        if not self._is_script:  # in a session, the random numbers are Octave's
            STREAM.draw_uniform = lambda count: np.ravel(self.callback("rand", 1, [count, 1]))
            STREAM.draw_normal = lambda count: np.ravel(self.callback("randn", 1, [count, 1]))
        self.recorder = None
        if log := os.environ.get("NNCTRL_CALL_LOG"):  # a port is being verified
            from nnctrl.legacy.verify.call_log import Recorder

            self.recorder = Recorder(Path(log), self.callback)

    def serve(self) -> Request:
        """Answer calls, until Octave sends something else: the end of a callback."""
        while True:
            request = windows.while_waiting(self._channel.receive)
            self._random_blocks.settle(request.left)
            if request.kind != "call":
                return request
            try:
                self._channel.send_result(self._answer(request))
            except Exception as error:
                self._channel.send("e", _message(request.name, error))

    def _answer(self, request: Request) -> list[Any]:
        os.chdir(request.folder)
        arguments = request.values()
        if request.name == "lend":
            return [self._random_blocks.lend(*arguments)]
        if request.name in SERVICES:
            return [SERVICES[request.name](*arguments)]
        name, count = request.name, request.outputs
        if name.startswith("graphics."):
            return dispatch(name, count, [received(item, self.callback) for item in arguments])
        if self.recorder:
            self.recorder.note(name, arguments)
        toolbox.prepare(name)
        try:
            outputs = call(name, count, arguments, self.callback)
        except ArgumentError as error:
            if not (self._is_script and name in PLOTS):
                raise
            warn(f"a plot is skipped: {_message(name, error)}")
            return [placeholder() for _ in range(count)]
        handles = self._hand_over(name, arguments)
        is_picture = handles is not None and all(output is None for output in outputs)
        return [handles, *outputs[1:]][:count] if is_picture else outputs

    def callback(self, function: str, count: int, arguments: list[Any]) -> list[Any]:
        self._channel.write_values(arguments)
        self._channel.send("c", f"{function} {count}")
        answer = self.serve()
        if answer.kind == "fail":
            raise CallbackFailed
        return answer.values()

    def _hand_over(self, name: str, arguments: list[Any]) -> Any:
        if "matplotlib.pyplot" not in sys.modules:
            return None
        if self._is_script:
            return toolbox.take_over(name, arguments)
        return hand_over(name, arguments, self._channel.folder, self.callback)

    def warn(self, message: Any, *_: Any, **__: Any) -> None:
        """Pass each warning on once: a search may repeat it thousands of times."""
        if (text := counted_from_one(str(message))) not in self._warned:
            self._warned.add(text)
            self._channel.send("w", text)


def _message(name: str, error: Exception) -> str:
    name, text = name.rpartition(".")[2], counted_from_one(str(error))
    if name == "subsasgn" or (isinstance(error, NnctrlError) and error.function):
        return text
    if isinstance(error, NnctrlError | OSError | TypeError):
        return f"{name}: {text.removeprefix(f'{name}() ')}"
    return f"{name}: {type(error).__name__}: {text}"


def main() -> None:
    # Ctrl-C reaches us too, but it is for Octave to decide what it ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_SETMASK, [])  # Octave hands its blocked signals down
    os.environ["MPLBACKEND"] = "Agg"
    with tempfile.TemporaryDirectory(prefix="nnctrl-") as folder:
        try:
            with Channel(Path(folder)) as channel, redirect_stdout(channel):
                worker = Worker(channel)
                warnings.showwarning = worker.warn
                IN_SCRIPT.set(True)
                gc.freeze()  # or each collection walks through all that was imported
                worker.serve()
        except BrokenPipeError:
            pass
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # let the folder be removed


def _leave(*_: Any) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit


if __name__ == "__main__":
    main()
