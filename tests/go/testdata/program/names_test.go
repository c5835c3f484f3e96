package program

import (
	"testing"

	. "example.com/infra/cluster"
	awkward "example.com/infra/sdk/awkward/kubernetes/vendor_/main_"
	kinds "example.com/infra/sdk/merged/kubernetes/cases/v1"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

const (
	gadget   = "kubernetes:vendor.example.com/main:Gadget"
	ofGadget = `"apiVersion": "vendor.example.com/main", "kind": "Gadget"`
)

type text = pulumi.String

func TestMembersKeepTheirKeys(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		spec := Must(awkward.NewGadget(ctx, "g", &awkward.GadgetArgs{Spec: awkward.GadgetSpecArgs{
			ID_: text("a"), ApplyT: text("b"), Elem_: text("c"), ElementType_: text("d"), IsSecret: pulumi.Bool(true),
			MarshalJSON: text("e"), OutputState: text("f"), ToGadgetSpecPtrOutput_: text("g"), Pulumi_: text("h"),
			Foo_Bar: text("i"), FooBar: text("j"), Q日本: text("k"),
		}})).Spec
		pointer := spec.ToGadgetSpecPtrOutput()
		Equal(t, pulumi.All(spec.ID_(), spec.ApplyTProp(), spec.Elem_(), spec.GetElementType_(), spec.GetIsSecret()), `["a", "b", "c", "d", true]`)
		Equal(t, pulumi.All(pointer.ID(), pointer.ElementTypeProp(), pointer.IsSecretProp()), `["a", "d", true]`)
		Equal(t, pulumi.All(pointer.MarshalJSONProp(), pointer.OutputStateProp(), pointer.Q日本()), `["e", "f", "k"]`)
		return nil
	})
	c.Sent(t, "g", gadget, `{`+ofGadget+`, "spec": {"ID": "a", "applyT": "b", "elem": "c", "elementType": "d", "isSecret": true,
		"marshalJSON": "e", "outputState": "f", "toGadgetSpecPtrOutput": "g", "pulumi": "h", "foo-bar": "i", "fooBar": "j",
		"q\"\\\u0060\n日本😀": "k"}}`)
}

func TestRootPropertiesLeaveTheResourceAlone(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		g := Must(awkward.NewGadget(ctx, "g", &awkward.GadgetArgs{
			Id: text("a"), Kind_: text("b"), PulumiResourceName_: text("c"), ToGadgetOutput_: text("d"),
			State: awkward.GadgetStateTypeArgs{Phase: text("e")},
			Map:   awkward.GadgetMapTypePtr(&awkward.GadgetMapTypeArgs{Scale: pulumi.Float64(0.5)}),
		}))
		Equal(t, pulumi.All(g.ID(), g.PulumiResourceName(), g.PulumiResourceName_), `["default/g", "g", "c"]`)
		return nil
	})
	c.Sent(t, "g", gadget, `{`+ofGadget+`, "id": "a", "Kind": "b", "pulumiResourceName": "c", "toGadgetOutput": "d",
		"state": {"phase": "e"}, "map": {"scale": 0.5}}`)
}

func TestKeysWithoutAField(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		g := Must(awkward.NewGadget(ctx, "map", &awkward.GadgetArgs{
			OtherProperties:  text("declared"),
			OtherProperties_: pulumi.Map{"a,b": text("c"), "kind": text("Other")},
			Spec:             awkward.GadgetSpecArgs{Pairs: pulumi.Map{"x,y": text("z")}},
		}))
		Equal(t, pulumi.All(g.OtherProperties_, g.Spec.Pairs()), `[{"a,b": "c"}, {"x,y": "z"}]`)
		Must(awkward.NewGadget(ctx, "struct", &awkward.GadgetArgs{
			Spec: awkward.GadgetSpecArgs{Pairs: awkward.GadgetSpecPairsArgs{Plain: text("a")}},
		}))
		Must(awkward.NewGadgetInput(ctx, "open", &awkward.GadgetInputArgs{OtherProperties: pulumi.Map{"rules": pulumi.Array{}}}))
		return nil
	})
	c.Sent(t, "map", gadget, `{`+ofGadget+`, "otherProperties": "declared", "a,b": "c", "spec": {"pairs": {"x,y": "z"}}}`)
	c.Sent(t, "struct", gadget, `{`+ofGadget+`, "spec": {"pairs": {"plain": "a"}}}`)
	c.Sent(t, "open", gadget+"Input", `{"apiVersion": "vendor.example.com/main", "kind": "GadgetInput", "rules": []}`)
}

func TestContainers(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		// The elements of these lists have the shape of `step`, whose list lost its name to the property `stepArray`.
		var steps awkward.GadgetSpecStep_Array = awkward.GadgetSpecStepsArray{awkward.GadgetSpecStepsArgs{Name: text("a")}}
		spec := Must(awkward.NewGadget(ctx, "g", &awkward.GadgetArgs{Spec: awkward.GadgetSpecArgs{
			StepsByHost: awkward.GadgetSpecStepsByHostArrayMap{"host": steps},
			StepArray:   awkward.GadgetSpecStepArrayArgs{Width: pulumi.Int(2)},
			StepOutput:  awkward.GadgetSpecStepOutputTypeArgs{Path: text("b")},
			Template:    awkward.GadgetSpecTemplateArgs{ApiVersion: text("v1"), Kind: text("Pod")},
			Cube:        awkward.StringArrayArrayArrayArray{pulumi.StringArrayArrayArray{pulumi.ToStringArrayArray([][]string{{"c"}})}},
		}})).Spec
		Equal(t, spec.StepsByHost().MapIndex(text("host")).Index(pulumi.Int(0)).Name(), `"a"`)
		Equal(t, spec.StepsByHost().MapIndex(text("absent")), `null`)
		Equal(t, pulumi.All(spec.Template().Kind(), spec.Template().Elem().Kind()), `["Pod", "Pod"]`)
		Equal(t, spec.Cube().Index(pulumi.Int(0)), `[[["c"]]]`)
		return nil
	})
	c.Sent(t, "g", gadget, `{`+ofGadget+`, "spec": {"stepsByHost": {"host": [{"name": "a"}]}, "stepArray": {"width": 2},
		"stepOutput": {"path": "b"}, "template": {"apiVersion": "v1", "kind": "Pod"}, "cube": [[[["c"]]]]}}`)
}

func TestRealKindBeatsADerivedName(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		Must(kinds.NewWidget(ctx, "widget", &kinds.Widget_Args{Spec: kinds.Widget_SpecArgs{Size: pulumi.Int(1)}}))
		Must(kinds.NewWidgetPatch(ctx, "kind", &kinds.WidgetPatchArgs{}))
		Must(kinds.NewWidget_Patch(ctx, "patch", &kinds.Widget_PatchArgs{}))
		return nil
	})
	const token, version = "kubernetes:kinds.example.com/v1:Widget", `{"apiVersion": "kinds.example.com/v1", `
	c.Sent(t, "widget", token, version+`"kind": "Widget", "spec": {"size": 1}}`)
	c.Sent(t, "kind", token+"Patch", version+`"kind": "WidgetPatch"}`)
	c.Sent(t, "patch", token+"Patch", version+`"kind": "Widget"}`)
}
