package program

import (
	"reflect"
	"strings"
	"testing"

	. "example.com/infra/cluster"
	"example.com/infra/crds/go/kubernetes"
	factory "example.com/infra/crds/go/kubernetes/factory/v1"
	beta "example.com/infra/crds/go/kubernetes/factory/v1beta1"
	localmeta "example.com/infra/crds/go/kubernetes/meta/v1"
	secrets "example.com/infra/sdk/hostile/kubernetes/con_/aux_"
	unshared "example.com/infra/sdk/unshared/kubernetes/factory/v1"
	coordination "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/coordination/v1"
	metav1 "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/meta/v1"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

const (
	widget   = "kubernetes:factory.example.com/v1:Widget"
	ofWidget = `"apiVersion": "factory.example.com/v1", "kind": "Widget"`
)

func TestKindSendsWhatIsSetAndReadsWhatComesBack(t *testing.T) {
	c := Cluster{State: map[string]any{"status": map[string]any{"ready": true, "addedLater": 1}}}
	args := &factory.WidgetArgs{Kind: pulumi.String("Other"), Spec: factory.WidgetSpecPtr(&factory.WidgetSpecArgs{
		Port:   pulumi.Int(80),
		Labels: pulumi.StringMap{"snake_key": pulumi.String("a")},
		Parts:  factory.WidgetSpecPartsArray{factory.WidgetSpecPartsArgs{Count: pulumi.Int(0)}},
	})}
	c.Run(t, func(ctx *pulumi.Context) error {
		w := Must(factory.NewWidget(ctx, "w", args))
		Equal(t, w.Status.Ready(), `true`)
		Equal(t, w.Status.SerialNumber(), `null`)
		Equal(t, w.Spec.Port(), `80`)
		Equal(t, w.Spec.Parts().Index(pulumi.Int(0)).Count(), `0`)
		Equal(t, w.Spec.Parts().Index(pulumi.Int(1)).Count(), `null`)
		Equal(t, w.Spec.SecretRef().Name(), `null`)
		Equal(t, w.Spec.SecretRef().Elem(), `{"Name": null}`)
		Equal(t, factory.WidgetArray{w}.ToWidgetArrayOutput().Index(pulumi.Int(0)).Spec().Port(), `80`)
		Equal(t, factory.WidgetMap{"a": w}.ToWidgetMapOutput().MapIndex(pulumi.String("a")).Kind(), `"Widget"`)
		Must(factory.NewWidget(ctx, "copy", &factory.WidgetArgs{Spec: w.Spec}))
		Must(factory.NewWidget(ctx, "empty", &factory.WidgetArgs{Spec: factory.WidgetSpecPtr(nil)}))
		return nil
	})
	sent := `{` + ofWidget + `, "spec": {"port": 80, "labels": {"snake_key": "a"}, "parts": [{"count": 0}]}}`
	c.Sent(t, "w", widget, sent)
	c.Sent(t, "copy", widget, sent)
	c.Sent(t, "empty", widget, `{`+ofWidget+`}`)
	Equal(t, args.Kind, `"Other"`)
}

func TestPatch(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		patch := Must(factory.NewWidgetPatch(ctx, "p", &factory.WidgetPatchArgs{
			Metadata: metav1.ObjectMetaPatchArgs{Name: pulumi.String("w")},
			Spec:     factory.WidgetSpecPatchArgs{SecretRef: factory.WidgetSpecSecretRefPatchArgs{Name: pulumi.String("s")}},
		}))
		Equal(t, patch.Spec.SecretRef().Name(), `"s"`)
		return nil
	})
	c.Sent(t, "p", widget+"Patch", `{`+ofWidget+`, "metadata": {"name": "w"}, "spec": {"secretRef": {"name": "s"}}}`)
}

func TestPatchRefusesAProviderThatWouldDeleteTheWholeObject(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		for _, version := range []string{"3.30.2", "4.9.0", "v4.15.0"} {
			_, err := factory.NewWidgetPatch(ctx, "refused", nil, pulumi.Version(version))
			if err == nil || !strings.Contains(err.Error(), version+" deletes the whole object") {
				t.Errorf("%s: %v", version, err)
			}
		}
		Must(factory.NewWidgetPatch(ctx, "first", nil, pulumi.Version("4.16.0")))
		Must(factory.NewWidgetPatch(ctx, "explicit", nil, pulumi.Provider(Must(kubernetes.NewProvider(ctx, "k", nil)))))
		return nil
	})
	Equal(t, c.Seen["refused"].TypeToken, `""`)
	Equal(t, c.Seen["first"].RegisterRPC.GetVersion(), `"4.16.0"`)
}

func TestStatusIsSentWithoutASubresource(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		w := Must(beta.NewWidget(ctx, "w", &beta.WidgetArgs{Status: beta.WidgetStatusArgs{Ready: pulumi.Bool(true)}}))
		var status beta.WidgetStatusPtrOutput = w.Status
		Equal(t, status.Ready(), `true`)
		return nil
	})
	c.Sent(t, "w", "kubernetes:factory.example.com/v1beta1:Widget",
		`{"apiVersion": "factory.example.com/v1beta1", "kind": "Widget", "status": {"ready": true}}`)
}

func TestList(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		_, err := factory.NewWidgetList(ctx, "none", nil)
		Equal(t, err.Error(), `"missing required argument Items"`)
		list := Must(factory.NewWidgetList(ctx, "l", &factory.WidgetListArgs{Items: factory.WidgetTypeArray{
			factory.WidgetTypeArgs{Status: factory.WidgetStatusArgs{Ready: pulumi.Bool(true)}},
		}}))
		Equal(t, list.Items.Index(pulumi.Int(0)).Status().Ready(), `true`)
		return nil
	})
	c.Sent(t, "l", widget+"List", `{"apiVersion": "factory.example.com/v1", "kind": "WidgetList", "items": [{"status": {"ready": true}}]}`)
}

func TestGet(t *testing.T) {
	c := Cluster{State: map[string]any{"spec": map[string]any{"size": 7}}}
	c.Run(t, func(ctx *pulumi.Context) error {
		Equal(t, Must(factory.GetWidget(ctx, "g", pulumi.ID("default/old"), nil)).Spec.Size(), `7`)
		return nil
	})
	c.Sent(t, "g", widget, `{}`)
	Equal(t, c.Seen["g"].ReadRPC.GetId(), `"default/old"`)
}

func TestAliasesAddToThoseOfTheProgram(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		Must(factory.NewWidget(ctx, "w", nil, pulumi.Aliases([]pulumi.Alias{{Name: pulumi.String("before")}})))
		Must(unshared.NewWidgetPatch(ctx, "p", nil))
		return nil
	})
	aliases := func(name string) (found []string) {
		for _, alias := range c.Seen[name].RegisterRPC.GetAliases() {
			found = append(found, alias.GetSpec().GetName()+alias.GetSpec().GetType())
		}
		return found
	}
	Equal(t, aliases("w"), `["before", "kubernetes:factory.example.com/v1beta1:Widget"]`)
	Equal(t, aliases("p"), `["kubernetes:factory.example.com/v1beta1:WidgetPatch", "old:factory.example.com/v1:WidgetPatch"]`)
}

func TestProviderVersion(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		Must(factory.NewWidget(ctx, "installed", nil))
		Must(unshared.NewWidget(ctx, "pinned", nil))
		Must(unshared.NewWidget(ctx, "chosen", nil, pulumi.Version("4.1.0")))
		return nil
	})
	for name, version := range map[string]string{"installed": `"4.32.0"`, "pinned": `"4.30.1"`, "chosen": `"4.1.0"`} {
		Equal(t, c.Seen[name].RegisterRPC.GetVersion(), version)
	}
}

func TestUnknownValuesInAPreview(t *testing.T) {
	c := Cluster{Preview: true}
	c.Run(t, func(ctx *pulumi.Context) error {
		first := Must(factory.NewWidget(ctx, "first", nil))
		Equal(t, first.Status.SerialNumber(), `"unknown"`)
		Equal(t, first.Spec.Parts().Index(pulumi.Int(0)), `"unknown"`)
		spec := factory.WidgetSpecArgs{Size: pulumi.Int(1), Colour: first.Status.SerialNumber()}
		Must(factory.NewWidget(ctx, "second", &factory.WidgetArgs{Spec: spec}))
		return nil
	})
	c.Sent(t, "second", widget, `{`+ofWidget+`, "spec": {"size": 1, "colour": "unknown"}}`)
	Equal(t, len(c.Seen["second"].RegisterRPC.GetDependencies()), `1`)
}

func TestSecretValues(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		spec := factory.WidgetSpecArgs{Size: pulumi.Int(1), Parts: factory.WidgetSpecPartsArray{
			factory.WidgetSpecPartsArgs{PartNumber: pulumi.ToSecret("hidden").(pulumi.StringOutput)},
		}}
		w := Must(factory.NewWidget(ctx, "w", &factory.WidgetArgs{Spec: spec}))
		Equal(t, w.Spec.Parts().Index(pulumi.Int(0)).PartNumber(), `{"secret": "hidden"}`)
		Equal(t, spec.ToWidgetSpecPtrOutput().Elem().Size(), `{"secret": 1}`)
		Must(secrets.NewSecret(ctx, "s", &secrets.SecretArgs{StringData: pulumi.StringMap{"a": pulumi.String("b")}}))
		return nil
	})
	c.Sent(t, "w", widget, `{`+ofWidget+`, "spec": {"size": 1, "parts": [{"partNumber": {"secret": "hidden"}}]}}`)
	c.Sent(t, "s", "kubernetes:con.example.com/aux:Secret",
		`{"apiVersion": "con.example.com/aux", "kind": "Secret", "stringData": {"secret": {"a": "b"}}}`)
	Equal(t, c.Seen["s"].RegisterRPC.GetAdditionalSecretOutputs(), `["data", "stringData"]`)
}

func TestMetadataPassesBetweenPackagesAndTheOfficialSDK(t *testing.T) {
	var c Cluster
	c.Run(t, func(ctx *pulumi.Context) error {
		provider := pulumi.Provider(Must(kubernetes.NewProvider(ctx, "k8s", &kubernetes.ProviderArgs{})))
		metadata := localmeta.ObjectMetaArgs{Name: pulumi.String("shared")}
		lease := Must(coordination.NewLease(ctx, "lease", &coordination.LeaseArgs{Metadata: metadata}))
		first := Must(factory.NewWidget(ctx, "first", &factory.WidgetArgs{Metadata: lease.Metadata}, provider))
		second := Must(unshared.NewWidget(ctx, "second", &unshared.WidgetArgs{Metadata: first.Metadata}))
		Must(coordination.NewLease(ctx, "last", &coordination.LeaseArgs{Metadata: second.Metadata}))
		return nil
	})
	c.Sent(t, "last", "kubernetes:coordination.k8s.io/v1:Lease",
		`{"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": {"name": "shared"}}`)
	Equal(t, c.Seen["first"].Provider, `"urn:pulumi:stack::project::pulumi:providers:kubernetes::k8s::default/k8s"`)
}

func TestShapeIsDeclaredOnceUnlessAskedOtherwise(t *testing.T) {
	Equal(t, reflect.TypeFor[factory.WidgetSpecSecretRefPatchArgs]().Name(), `"WidgetSpecConfigRefArgs"`)
	Equal(t, reflect.TypeFor[factory.WidgetSpecPatchPtrOutput]().Name(), `"WidgetSpecPtrOutput"`)
	own := unshared.WidgetSpecSecretRefPatchArgs{Name: pulumi.String("a")}.ToWidgetSpecSecretRefPatchOutput()
	Equal(t, own.ToWidgetSpecSecretRefPatchPtrOutput().Name(), `"a"`)
}
