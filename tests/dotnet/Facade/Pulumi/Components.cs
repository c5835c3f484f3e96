namespace Pulumi;

public sealed class ComponentResourceOptions : ResourceOptions;

public class ComponentResource(string type, string name, ComponentResourceOptions? options = null) : Resource(type, name)
{
    internal ComponentResourceOptions? GivenOptions => options;

    internal bool HasRegisteredOutputs { get; private set; }

    protected void RegisterOutputs() => HasRegisteredOutputs = true;
}
