"""Runs a program under Pulumi's mocks, and writes what it sent: driver.py PROGRAM FILE."""

import asyncio
import json
import runpy
import sys
from pathlib import Path
from typing import Any

import pulumi
from google.protobuf.json_format import MessageToDict
from pulumi.runtime import mocks


class Recorder(mocks.Mocks, mocks.MockMonitor):
    """Keeps each resource's type, the ID to import, and the inputs. Only the request itself still has their nulls."""

    def __init__(self) -> None:
        mocks.MockMonitor.__init__(self, self)
        self.sent: list[dict[str, Any]] = []

    def RegisterResource(self, request: Any) -> Any:
        if request.custom:
            self.sent.append({"type": request.type, "id": request.importId, "inputs": MessageToDict(request.object)})
        return super().RegisterResource(request)

    def new_resource(self, args: pulumi.runtime.MockResourceArgs) -> tuple[str, dict[str, Any]]:
        return "id", {}

    def call(self, args: pulumi.runtime.MockCallArgs) -> tuple[dict[str, Any], None]:
        return {}, None


def number(text: str) -> float:
    """A whole number as an integer, since the reader of the file would round `9007199254740991.0`."""
    return int(float(text)) if text.endswith(".0") else float(text)


def main(program: str, file: str) -> None:
    asyncio.set_event_loop(asyncio.new_event_loop())
    recorder = Recorder()
    pulumi.runtime.set_mocks(recorder, preview=False, monitor=recorder)

    def run() -> None:
        runpy.run_path(program, run_name="__main__")

    pulumi.runtime.test(run)()
    Path(file).write_text(json.dumps(json.loads(json.dumps(recorder.sent), parse_float=number)))


if __name__ == "__main__":
    main(*sys.argv[1:])
