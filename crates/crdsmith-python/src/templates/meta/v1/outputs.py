# {{mark}}
"""The official Kubernetes SDK's output types for `metadata`, label selectors and conditions."""

from pulumi_kubernetes.meta.v1.outputs import (
    Condition,
    LabelSelector,
    LabelSelectorPatch,
    LabelSelectorRequirement,
    LabelSelectorRequirementPatch,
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
    "Condition",
    "LabelSelector",
    "LabelSelectorPatch",
    "LabelSelectorRequirement",
    "LabelSelectorRequirementPatch",
    "ListMeta",
    "ListMetaPatch",
    "ManagedFieldsEntry",
    "ManagedFieldsEntryPatch",
    "ObjectMeta",
    "ObjectMetaPatch",
    "OwnerReference",
    "OwnerReferencePatch",
]
