namespace Pulumi;

public abstract class InputArgs;

public abstract class ResourceArgs : InputArgs
{
    public static readonly ResourceArgs Empty = new Nothing();

    private sealed class Nothing : ResourceArgs;
}

public class Resource
{
    private readonly (string Type, string Name) _identity;

    private protected Resource(string type, string name) => _identity = (type, name);

    [Output("urn")]
    public Output<string> Urn { get; private protected set; } = null!;

    public string GetResourceType() => _identity.Type;

    public string GetResourceName() => _identity.Name;
}

public class CustomResource : Resource
{
    public CustomResource(string type, string name, ResourceArgs? args, CustomResourceOptions? options = null)
        : base(type, name)
    {
        (GivenArgs, GivenOptions) = (args, options);
        Created.Add(this);
    }

    internal static List<CustomResource> Created { get; } = [];

    [Output("id")]
    public Output<string> Id { get; private protected set; } = null!;

    internal ResourceArgs? GivenArgs { get; }

    internal CustomResourceOptions? GivenOptions { get; }
}

public sealed class Deployment
{
    private Deployment()
    {
    }

    public static Task<int> RunAsync(Action action)
    {
        action();
        return Task.FromResult(0);
    }

    public static Task<int> RunAsync(Func<IDictionary<string, object?>> func)
        => throw new NotSupportedException("The facade has no engine to deploy with.");
}
