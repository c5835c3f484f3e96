using Pulumi.Kubernetes.Types.Inputs.Meta.V1;

namespace Pulumi.Kubernetes.ApiExtensions;

/// <summary>The real class derives from <see cref="KubernetesResource"/>, which no program can tell.</summary>
public class CustomResource(string name, CustomResourceArgs args, CustomResourceOptions? options = null)
    : global::Pulumi.CustomResource(args.Token, name, args, options);

public abstract class CustomResourceArgs : ResourceArgs
{
    protected CustomResourceArgs(string apiVersion, string kind)
        => (ApiVersion, Kind, Token) = (apiVersion, kind, $"kubernetes:{apiVersion}:{kind}");

    [Input("apiVersion")]
    public Input<string> ApiVersion { get; }

    [Input("kind")]
    public Input<string> Kind { get; }

    [Input("metadata")]
    public Input<ObjectMetaArgs>? Metadata { get; set; }

    internal string Token { get; }
}
