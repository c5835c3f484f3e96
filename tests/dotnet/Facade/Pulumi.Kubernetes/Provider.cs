namespace Pulumi.Kubernetes;

/// <summary>An SDK uses this only to find the assembly, so its base class and constructor are left out.</summary>
public class Provider
{
    private Provider()
    {
    }
}

/// <summary>No other assembly can derive from this, which is why an SDK declares its own.</summary>
public abstract class KubernetesResource : CustomResource
{
    internal KubernetesResource(string type, string name)
        : base(type, name, null)
    {
    }
}
