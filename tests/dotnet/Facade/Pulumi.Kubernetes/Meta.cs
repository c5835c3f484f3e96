namespace Pulumi.Kubernetes.Types.Inputs.Meta.V1
{
    public class ObjectMetaArgs : ResourceArgs
    {
        [Input("annotations")]
        private InputMap<string>? _annotations;

        public InputMap<string> Annotations { get => _annotations ??= new(); set => _annotations = value; }

        [Input("finalizers")]
        private InputList<string>? _finalizers;

        public InputList<string> Finalizers { get => _finalizers ??= new(); set => _finalizers = value; }

        [Input("generateName")]
        public Input<string>? GenerateName { get; set; }

        [Input("labels")]
        private InputMap<string>? _labels;

        public InputMap<string> Labels { get => _labels ??= new(); set => _labels = value; }

        [Input("name")]
        public Input<string>? Name { get; set; }

        [Input("namespace")]
        public Input<string>? Namespace { get; set; }

        [Input("ownerReferences")]
        private InputList<OwnerReferenceArgs>? _ownerReferences;

        public InputList<OwnerReferenceArgs> OwnerReferences { get => _ownerReferences ??= new(); set => _ownerReferences = value; }
    }

    public class OwnerReferenceArgs : ResourceArgs
    {
        [Input("apiVersion")]
        public Input<string>? ApiVersion { get; set; }

        [Input("blockOwnerDeletion")]
        public Input<bool>? BlockOwnerDeletion { get; set; }

        [Input("controller")]
        public Input<bool>? Controller { get; set; }

        [Input("kind")]
        public Input<string>? Kind { get; set; }

        [Input("name")]
        public Input<string>? Name { get; set; }

        [Input("uid")]
        public Input<string>? Uid { get; set; }
    }

    public class ObjectMetaPatchArgs : ResourceArgs
    {
        [Input("name")]
        public Input<string>? Name { get; set; }

        [Input("namespace")]
        public Input<string>? Namespace { get; set; }
    }

    public class ListMetaArgs : ResourceArgs;

    public class ConditionArgs : ResourceArgs;

    public class LabelSelectorArgs : ResourceArgs
    {
        [Input("matchExpressions")]
        private InputList<LabelSelectorRequirementArgs>? _matchExpressions;

        public InputList<LabelSelectorRequirementArgs> MatchExpressions { get => _matchExpressions ??= new(); set => _matchExpressions = value; }

        [Input("matchLabels")]
        private InputMap<string>? _matchLabels;

        public InputMap<string> MatchLabels { get => _matchLabels ??= new(); set => _matchLabels = value; }
    }

    public class LabelSelectorRequirementArgs : ResourceArgs
    {
        [Input("key")]
        public Input<string>? Key { get; set; }

        [Input("operator")]
        public Input<string>? Operator { get; set; }

        [Input("values")]
        private InputList<string>? _values;

        public InputList<string> Values { get => _values ??= new(); set => _values = value; }
    }

    public class LabelSelectorPatchArgs : ResourceArgs;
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

    [OutputType]
    public sealed class Condition
    {
        [OutputConstructor]
        private Condition()
        {
        }
    }

    [OutputType]
    public sealed class LabelSelector
    {
        [OutputConstructor]
        private LabelSelector()
        {
        }
    }

    [OutputType]
    public sealed class LabelSelectorPatch
    {
        [OutputConstructor]
        private LabelSelectorPatch()
        {
        }
    }
}
