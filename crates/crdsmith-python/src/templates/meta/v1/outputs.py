# {{mark}}
"""The official Kubernetes SDK's output types for `metadata`."""

from pulumi_kubernetes.meta.v1.outputs import (
    ListMeta,
    ListMetaPatch,
    ManagedFieldsEntry,
    ManagedFieldsEntryPatch,
    ObjectMeta,
    ObjectMetaPatch,
    OwnerReference,
    OwnerReferencePatch,
)

__all__ = [
    "ListMeta",
    "ListMetaPatch",
    "ManagedFieldsEntry",
    "ManagedFieldsEntryPatch",
    "ObjectMeta",
    "ObjectMetaPatch",
    "OwnerReference",
    "OwnerReferencePatch",
]
