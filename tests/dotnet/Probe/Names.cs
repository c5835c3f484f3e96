// Names that programs depend on where a CRD's own is taken or illegal. This only has to compile.

using Crds = Pulumi.Crds;
using Inputs = Pulumi.Kubernetes.Types.Inputs;
using Odd = Pulumi.Awkward;

public static class Names
{
    public static readonly System.Type[] Classes =
    {
        typeof(Crds.Bin_.V1.Index),
        typeof(Crds.Utilities_.V1.Index),
        typeof(Crds.System.V1.Index),
        typeof(Crds.KeyRing.V1.Index),
        typeof(Crds.Keyring_.V1.Index),
        typeof(Crds.Types.V1.Output),
        typeof(Crds.Types.V1.LowerCase),
        typeof(Crds.Types.V1.IndexList),
#pragma warning disable CS0618 // A List is obsolete.
        typeof(Crds.Types.V1.Index_List),
#pragma warning restore CS0618
        typeof(Odd.Obj_.V1.Get_),
        typeof(Odd.Obj_.V1.InputAttribute_),
        typeof(Odd._3dPrint.V1alpha4.Gauge),
        typeof(Odd._3dPrint.V1Alpha1.Gauge),
        typeof(Odd._3dPrint.V2Next.Gauge),
        typeof(Odd.ApiExtensions.V1.Gauge),
        typeof(Inputs.Meta.V1.ObjectMeta_Args),
        typeof(Inputs.Obj_.V1.ResourceArgs),
        typeof(Acme.Infra.Kubernetes.Types.Inputs.Factory.V1.WidgetSpecArgs),
    };

    public static object[] Members(Odd.Obj_.V1.Gauge gauge, Inputs.Types.V1.ObjectSpecArgs spec) => new object[]
    {
        gauge.GaugeValue,
        gauge.GetValue,
        gauge.IdValue,
        gauge.Kind_,
        gauge.ToString,
        spec.Xmx!,
        spec.Größe!,
        spec.X_kubernetes_validations,
    };
}
