// {{mark}}

// Package crdset installs the CRDs that this SDK was generated from.
package crdset

import (
	"embed"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/utilities"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// providerVersion is the version of the Kubernetes provider to ask for. If empty, it is that of the official SDK.
const providerVersion = "{{provider_version}}"

const crdType = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition"

//go:embed *.json
var files embed.FS

// CrdSet is a component with a resource for each CRD. Pass it to pulumi.DependsOn for your resources, and the program
// works on a cluster that lacks the CRDs.
type CrdSet struct {
	pulumi.ResourceState
}

// Args are the arguments of New.
type Args struct {
	// AllowDelete deletes each CRD when Pulumi removes it, and with it every object of its Kind in the whole cluster.
	// By default the CRDs stay.
	AllowDelete bool
}

// New registers the component and its CRDs. args may be nil.
func New(ctx *pulumi.Context, name string, args *Args, opts ...pulumi.ResourceOption) (*CrdSet, error) {
	crds, err := load()
	if err != nil {
		return nil, err
	}
	set := &CrdSet{}
	if err := ctx.RegisterComponentResource("crdsmith:index:CrdSet", name, set, opts...); err != nil {
		return nil, err
	}
	options := []pulumi.ResourceOption{pulumi.Parent(set), pulumi.RetainOnDelete(args == nil || !args.AllowDelete)}
	if providerVersion != "" {
		options = append(options, pulumi.Version(providerVersion))
	}
	options = utilities.PkgResourceDefaultOpts(options)
	for _, crd := range crds {
		metadata, _ := crd["metadata"].(map[string]any)
		resourceName := fmt.Sprintf("%s-%s", name, metadata["name"])
		if err := ctx.RegisterResource(crdType, resourceName, crd, &crdResource{}, options...); err != nil {
			return nil, err
		}
	}
	return set, ctx.RegisterResourceOutputs(set, pulumi.Map{})
}

type crdResource struct {
	pulumi.CustomResourceState
}

// object is JSON that Pulumi takes as a resource's inputs.
type object map[string]any

// ElementType implements pulumi.Input.
func (object) ElementType() reflect.Type {
	return reflect.TypeOf(map[string]any{})
}

func load() ([]object, error) {
	entries, err := files.ReadDir(".")
	if err != nil {
		return nil, err
	}
	var crds []object
	for _, entry := range entries {
		text, err := files.ReadFile(entry.Name())
		if err != nil {
			return nil, err
		}
		var file struct {
			Crds []object `json:"crds"`
		}
		if err := json.Unmarshal(text, &file); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		crds = append(crds, file.Crds...)
	}
	return crds, nil
}
