# {{mark}}
"""The official Kubernetes SDK's input types for `metadata`."""

from pulumi_kubernetes.meta.v1 import (
    ListMetaArgs,
    ListMetaArgsDict,
    ListMetaPatchArgs,
    ListMetaPatchArgsDict,
    ManagedFieldsEntryArgs,
    ManagedFieldsEntryArgsDict,
    ManagedFieldsEntryPatchArgs,
    ManagedFieldsEntryPatchArgsDict,
    ObjectMetaArgs,
    ObjectMetaArgsDict,
    ObjectMetaPatchArgs,
    ObjectMetaPatchArgsDict,
    OwnerReferenceArgs,
    OwnerReferenceArgsDict,
    OwnerReferencePatchArgs,
    OwnerReferencePatchArgsDict,
)

from . import outputs

__all__ = [
    "ListMetaArgs",
    "ListMetaArgsDict",
    "ListMetaPatchArgs",
    "ListMetaPatchArgsDict",
    "ManagedFieldsEntryArgs",
    "ManagedFieldsEntryArgsDict",
    "ManagedFieldsEntryPatchArgs",
    "ManagedFieldsEntryPatchArgsDict",
    "ObjectMetaArgs",
    "ObjectMetaArgsDict",
    "ObjectMetaPatchArgs",
    "ObjectMetaPatchArgsDict",
    "OwnerReferenceArgs",
    "OwnerReferenceArgsDict",
    "OwnerReferencePatchArgs",
    "OwnerReferencePatchArgsDict",
    "outputs",
]
