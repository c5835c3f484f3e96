"""`main ACTION STACK PROGRAM` deploys a converted program: see crates/crdsmith/tests/monorepo/e2e/converted.rs."""

import importlib
import json
import sys

from pulumi import automation

action, stack_name, program_name = sys.argv[1:]


def program() -> None:
    importlib.import_module(program_name)


stack = automation.create_or_select_stack(stack_name, "e2e", program)
if action == "preview":
    print(json.dumps({"changes": stack.preview().change_summary}))
else:
    result = stack.destroy() if action == "destroy" else stack.up()
    print(json.dumps({"changes": result.summary.resource_changes}))
