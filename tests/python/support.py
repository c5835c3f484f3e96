"""Generates SDKs, and runs programs under Pulumi's real runtime with a mock engine."""

import asyncio
import os
import re
import subprocess
from pathlib import Path

import pulumi
from google.protobuf.json_format import MessageToDict
from pulumi.runtime import mocks, stack

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
FIXTURES = [*sorted((ROOT / "fixtures").glob("**/*.crd.yaml")), HERE / "names.crd.yaml"]
WIDGETS = ROOT / "fixtures/widgets.crd.yaml"
INSTALLED = ROOT / "fixtures/installed.json"
ORDERS = ROOT / "fixtures/orders.crd.yaml"


def generate(folder, *arguments):
    command = [os.environ["CRDSMITH"], "--quiet", "--no-cache", "--pythonPath", folder, *arguments]
    subprocess.run(command, check=True, capture_output=True)
    return folder


def program_in_docs():
    return re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)[1]


class Engine(mocks.Mocks, mocks.MockMonitor):
    """Keeps each request, and answers with its inputs and what the cluster `adds`."""

    def __init__(self, adds):
        mocks.MockMonitor.__init__(self, self)
        self.adds = adds
        self.requests = {}

    def RegisterResource(self, request):
        self.requests[request.name] = request
        return super().RegisterResource(request)

    def ReadResource(self, request):
        self.requests[request.name] = request
        return super().ReadResource(request)

    def new_resource(self, args):
        return args.resource_id or args.name, {**args.inputs, **self.adds}

    def call(self, args):
        raise AssertionError(f"an SDK has no reason to call {args.token}")

    def sent(self, name):
        return MessageToDict(self.requests[name].object)


def run(program, adds=None, preview=False):
    """Runs a program to its end. Gives the engine, and the value of the output that the program returns."""
    engine = Engine(adds or {})

    async def main():
        pulumi.runtime.settings.set_root_resource(None)
        mocks.set_mocks(engine, monitor=engine, preview=preview)
        output = program()
        await stack.wait_for_rpcs()
        return await output.future() if isinstance(output, pulumi.Output) else None

    return engine, asyncio.run(main())
