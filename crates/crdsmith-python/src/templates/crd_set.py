# {{mark}}
"""The component that installs this package's CRDs."""

from __future__ import annotations

import importlib
import json

import pulumi

from . import _utilities

_GROUPS: str = "{{groups}}"
_CRD_TYPE = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition"


class CrdSet(pulumi.ComponentResource):
    """Installs the CRDs that this package was generated from.

    Name it in the `depends_on` of your resources, and the program works on a cluster that lacks the CRDs.
    """

    def __init__(
        self, resource_name: str, opts: pulumi.ResourceOptions | None = None, *, allow_delete: bool = False
    ) -> None:
        """With `allow_delete`, each CRD is deleted when Pulumi removes it, and with it every object of its Kind in the
        whole cluster. By default the CRDs stay.
        """
        super().__init__("crdsmith:index:CrdSet", resource_name, None, opts)
        version = _utilities.get_version()
        for group in _GROUPS.split():
            for crd in json.loads(importlib.import_module(f".{group}._crds", __package__).JSON):
                options = pulumi.ResourceOptions(parent=self, retain_on_delete=not allow_delete, version=version)
                pulumi.CustomResource(_CRD_TYPE, f"{resource_name}-{crd['metadata']['name']}", crd, options)
        self.register_outputs({})
