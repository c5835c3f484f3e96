package program

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	. "example.com/infra/cluster"
	"example.com/infra/sdk/installed/kubernetes/crdset"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

var crdNames = []string{"crds-hammers.crdset.example.com", "crds-saws.tools.example.com"}

func TestEachCrdIsARetainedResourceThatOthersCanDependOn(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		crds := Must(crdset.New(ctx, "crds", nil))
		var saw struct{ pulumi.CustomResourceState }
		return ctx.RegisterResource("a:b:Saw", "saw", nil, &saw, pulumi.DependsOn([]pulumi.Resource{crds}))
	})
	var list struct{ Items []json.RawMessage }
	Must(0, json.Unmarshal(Must(os.ReadFile("../installed.json")), &list))
	for i, name := range crdNames {
		c.Sent(t, name, "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition", string(list.Items[i]))
		request := c.Seen[name].RegisterRPC
		isThisCrd := func(urn string) bool { return strings.HasSuffix(urn, "::"+name) }
		isAwaited := slices.ContainsFunc(c.Seen["saw"].RegisterRPC.GetDependencies(), isThisCrd)
		Equal(t, []any{request.GetRetainOnDelete(), request.GetVersion(), isAwaited}, `[true, "4.30.0", true]`)
	}
}

func TestAllowDeleteRetainsNoCrd(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		_, err := crdset.New(ctx, "crds", &crdset.Args{AllowDelete: true})
		return err
	})
	for _, name := range crdNames {
		Equal(t, []any{c.Seen[name].Name, c.Seen[name].RegisterRPC.GetRetainOnDelete()}, `["`+name+`", false]`)
	}
}
