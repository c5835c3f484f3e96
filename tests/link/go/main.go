// Creates one resource under mocks, and prints what was sent.
package main

import (
	"fmt"
	"log"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	factoryv1 "shop/kubernetes/factory/v1"
)

type cluster struct{}

func (cluster) Call(pulumi.MockCallArgs) (resource.PropertyMap, error) { return nil, nil }

func (cluster) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	fmt.Println(args.TypeToken, args.Inputs["spec"].ObjectValue()["colour"].StringValue())
	return "id", args.Inputs, nil
}

func program(ctx *pulumi.Context) error {
	spec := factoryv1.WidgetSpecArgs{Colour: pulumi.String("blue")}
	_, err := factoryv1.NewWidget(ctx, "sample", &factoryv1.WidgetArgs{Spec: spec})
	return err
}

func main() {
	if err := pulumi.RunErr(program, pulumi.WithMocks("project", "stack", cluster{})); err != nil {
		log.Fatal(err)
	}
}
