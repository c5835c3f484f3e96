package program

import (
	"testing"

	. "example.com/infra/cluster"
	shop "example.com/infra/sdk/strict/kubernetes/shop/v1"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

const (
	order   = "kubernetes:shop.example.com/v1:Order"
	ofOrder = `"apiVersion": "shop.example.com/v1", "kind": "Order"`
)

func TestStrictValuesTravel(t *testing.T) {
	c := Cluster{State: map[string]any{"status": map[string]any{"history": []any{"Lost"}}}}
	carrier := shop.OrderSpecCarrierArgs{Name: pulumi.String("post"), Speed: shop.OrderSpecCarrierSpeedStandard}
	c.Run(t, func(ctx *pulumi.Context) error {
		o := Must(shop.NewOrder(ctx, "o", &shop.OrderArgs{Spec: shop.OrderSpecArgs{
			Item:     pulumi.String("kite"),
			Speed:    shop.OrderSpecSpeedExpress,
			Priority: shop.OrderSpecPriorityValue2,
			Discount: shop.OrderSpecDiscountValue0_5,
			Wrapping: shop.OrderSpecWrappingArray{shop.OrderSpecWrappingEmpty, shop.OrderSpecWrappingPaper_},
			Carrier:  carrier.With(pulumi.Map{"undeclared": pulumi.Int(1)}),
		}}))
		Equal(t, o.Spec.Speed(), `"express"`)
		Equal(t, o.Spec.Priority(), `2`)
		Equal(t, o.Spec.Carrier().MapIndex(pulumi.String("undeclared")), `1`)
		Equal(t, o.Spec.Invoice().Address().City(), `null`)
		// The cluster's answer lacks a required property, and has a value that the enum lacks.
		Equal(t, o.Status.Phase(), `""`)
		Equal(t, o.Status.History().Index(pulumi.Int(0)), `"Lost"`)
		Must(shop.NewOrderPatch(ctx, "p", &shop.OrderPatchArgs{Spec: shop.OrderSpecPatchArgs{ReturnSpeed: o.Spec.Speed()}}))
		return nil
	})
	c.Sent(t, "o", order, `{`+ofOrder+`, "spec": {"item": "kite", "speed": "express", "priority": 2, "discount": 0.5,
		"wrapping": ["", "paper"], "carrier": {"name": "post", "speed": "standard", "undeclared": 1}}}`)
	c.Sent(t, "p", order+"Patch", `{`+ofOrder+`, "spec": {"returnSpeed": "express"}}`)
}

func TestStrictConstructorRefusesAMissingRootProperty(t *testing.T) {
	new(Cluster).Run(t, func(ctx *pulumi.Context) error {
		_, err := shop.NewOrder(ctx, "o", &shop.OrderArgs{})
		Equal(t, err.Error(), `"missing required argument Spec"`)
		return nil
	})
}
