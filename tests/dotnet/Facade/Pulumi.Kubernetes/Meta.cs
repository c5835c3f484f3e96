namespace Pulumi.Kubernetes.Types.Inputs.Meta.V1
{
    public class ObjectMetaArgs : ResourceArgs
    {
        [Input("name")]
        public Input<string>? Name { get; set; }
    }

    public class ObjectMetaPatchArgs : ResourceArgs
    {
        [Input("name")]
        public Input<string>? Name { get; set; }
    }

    public class ListMetaArgs : ResourceArgs;

    /// <summary>No SDK uses this. It is here for a CRD's type to clash with.</summary>
    public class ConditionArgs : ResourceArgs;
}

namespace Pulumi.Kubernetes.Types.Outputs.Meta.V1
{
    [OutputType]
    public sealed class ObjectMeta
    {
        public readonly string Name;

        [OutputConstructor]
        private ObjectMeta(string name) => Name = name;
    }

    [OutputType]
    public sealed class ObjectMetaPatch
    {
        [OutputConstructor]
        private ObjectMetaPatch()
        {
        }
    }

    [OutputType]
    public sealed class ListMeta
    {
        [OutputConstructor]
        private ListMeta()
        {
        }
    }
}
