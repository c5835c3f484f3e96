"""`main ACTION STACK STEP [INPUTS]`: see crates/crdsmith/tests/monorepo/e2e.rs."""

import json
import sys

import pulumi
from pulumi import automation
from pulumi_crds.shop import v1, v1alpha1

action, name, step, *inputs = sys.argv[1:]


def full(size):
    spec = v1.MachineSpecArgs(
        size=size,
        ratio=0.5,
        enabled=False,
        max_retries=3,
        from_="here",
        pod_cidrs=["192.0.2.0/24"],
        port=8080,
        parts=[v1.MachineSpecPartsArgs(part_number="A-1")],
        limits={"open_files": {"soft_limit": 7}},
        extra={"snake_key": {"camelKey": [1, "two"]}},
    )
    return v1.Machine("machine", metadata={"name": name}, spec=spec)


def declare():
    match step:
        case "create":
            return full(1).spec.parts[0].part_number
        case "update":
            return full(2).spec.parts[0].part_number
        case "patch":
            return v1.MachinePatch("patch", metadata={"name": name}, spec={"colour": "blue"}).spec.colour
        case "get":
            return v1.Machine.get("found", f"default/{name}").spec.parts[0].part_number
        case "alpha":
            return v1alpha1.Machine("machine", metadata={"name": name}, spec={"size": 1}).api_version
        case "stable":
            return v1.Machine("machine", metadata={"name": name}, spec={"size": 1}).api_version
    options = pulumi.ResourceOptions(version="4.23.0")
    pulumi.CustomResource("kubernetes:shop.example.com/v1:Machine", "machine", json.loads(inputs[0]), options)
    return "A-1"


stack = automation.create_or_select_stack(name, "e2e", lambda: pulumi.export("seen", declare()))
if action == "preview":
    print(json.dumps({"changes": stack.preview().change_summary}))
elif action == "destroy":
    print(json.dumps({"changes": stack.destroy().summary.resource_changes}))
else:
    result = stack.up()
    print(json.dumps({"changes": result.summary.resource_changes, "seen": result.outputs["seen"].value}))
