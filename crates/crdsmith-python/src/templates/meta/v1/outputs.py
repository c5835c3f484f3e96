# {{mark}}
"""The official Kubernetes SDK's output types for `metadata`, label selectors and conditions."""

from pulumi_kubernetes.meta.v1.outputs import (
    Condition,
    ConditionPatch,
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
    "ConditionPatch",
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
