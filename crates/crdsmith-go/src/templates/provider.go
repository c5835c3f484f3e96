// {{mark}}

// Package kubernetes has aliases for the provider of the official Kubernetes SDK.
//
// The resources are in a package for each API group and version:
//
//	import "{{import_path}}/kubernetes/<group>/<version>"
package kubernetes

import "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes"

type (
	Provider       = kubernetes.Provider
	ProviderArgs   = kubernetes.ProviderArgs
	ProviderInput  = kubernetes.ProviderInput
	ProviderOutput = kubernetes.ProviderOutput
)

// NewProvider registers a Kubernetes provider, which serves built-in and custom resources alike.
var NewProvider = kubernetes.NewProvider
