# {{mark}}
"""The official Kubernetes provider, which manages every resource of this package."""

from pulumi_kubernetes.provider import Provider, ProviderArgs

__all__ = ["Provider", "ProviderArgs"]
