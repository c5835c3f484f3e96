// `main ACTION STACK STEP [INPUTS]`: see crates/crdsmith/tests/monorepo/e2e.rs.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	v1 "example.com/sdk/sdk/kubernetes/shop/v1"
	"example.com/sdk/sdk/kubernetes/shop/v1alpha1"
	metav1 "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/meta/v1"
	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

var action, name, step = os.Args[1], os.Args[2], os.Args[3]

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func full(size int) v1.MachineSpecArgs {
	return v1.MachineSpecArgs{
		Size:       pulumi.Int(size),
		Ratio:      pulumi.Float64(0.5),
		Enabled:    pulumi.Bool(false),
		MaxRetries: pulumi.Int(3),
		From:       pulumi.String("here"),
		PodCIDRs:   pulumi.ToStringArray([]string{"192.0.2.0/24"}),
		Port:       pulumi.Int(8080),
		Parts:      v1.MachineSpecPartsArray{v1.MachineSpecPartsArgs{PartNumber: pulumi.String("A-1")}},
		Limits:     v1.MachineSpecLimitsMap{"open_files": v1.MachineSpecLimitsArgs{SoftLimit: pulumi.Int(7)}},
		Extra:      pulumi.Map{"snake_key": pulumi.Map{"camelKey": pulumi.Array{pulumi.Int(1), pulumi.String("two")}}},
	}
}

func declare(ctx *pulumi.Context) pulumi.Input {
	metadata := metav1.ObjectMetaArgs{Name: pulumi.String(name)}
	machine := func(spec v1.MachineSpecArgs) *v1.Machine {
		return must(v1.NewMachine(ctx, "machine", &v1.MachineArgs{Metadata: metadata, Spec: spec}))
	}
	part := func(machine *v1.Machine) pulumi.Input { return machine.Spec.Parts().Index(pulumi.Int(0)).PartNumber() }
	switch step {
	case "create":
		return part(machine(full(1)))
	case "update":
		return part(machine(full(2)))
	case "patch":
		args := v1.MachinePatchArgs{
			Metadata: metav1.ObjectMetaPatchArgs{Name: pulumi.String(name)},
			Spec:     v1.MachineSpecPatchArgs{Colour: pulumi.String("blue")},
		}
		return must(v1.NewMachinePatch(ctx, "patch", &args)).Spec.Colour()
	case "get":
		return part(must(v1.GetMachine(ctx, "found", pulumi.ID("default/"+name), nil)))
	case "alpha":
		args := v1alpha1.MachineArgs{Metadata: metadata, Spec: v1alpha1.MachineSpecArgs{Size: pulumi.Int(1)}}
		return must(v1alpha1.NewMachine(ctx, "machine", &args)).ApiVersion
	case "stable":
		return machine(v1.MachineSpecArgs{Size: pulumi.Int(1)}).ApiVersion
	}
	var inputs map[string]any
	check(json.Unmarshal([]byte(os.Args[4]), &inputs))
	token, resource := "kubernetes:shop.example.com/v1:Machine", &pulumi.CustomResourceState{}
	check(ctx.RegisterResource(token, "machine", pulumi.ToMap(inputs), resource, pulumi.Version("4.23.0")))
	return pulumi.String("A-1")
}

func main() {
	ctx := context.Background()
	stack := must(auto.UpsertStackInlineSource(ctx, name, "e2e", func(ctx *pulumi.Context) error {
		ctx.Export("seen", declare(ctx))
		return nil
	}))
	result := map[string]any{}
	switch action {
	case "preview":
		result["changes"] = must(stack.Preview(ctx)).ChangeSummary
	case "destroy":
		result["changes"] = must(stack.Destroy(ctx)).Summary.ResourceChanges
	default:
		up := must(stack.Up(ctx))
		result["changes"], result["seen"] = up.Summary.ResourceChanges, up.Outputs["seen"].Value
	}
	check(json.NewEncoder(os.Stdout).Encode(result))
}
