namespace Pulumi;

public sealed class Alias
{
    public Input<string>? Type { get; set; }
}

public abstract class ResourceOptions
{
    public Input<string>? Id { get; set; }

    public Resource? Parent { get; set; }

    public bool? RetainOnDelete { get; set; }

    public string? Urn { get; set; }

    public string? Version { get; set; }

    public InputList<Resource> DependsOn { get; set; } = new();

    public List<Input<Alias>> Aliases { get; set; } = [];
}

public sealed class CustomResourceOptions : ResourceOptions
{
    public List<string> AdditionalSecretOutputs { get; set; } = [];

    public string? ImportId { get; set; }

    public static CustomResourceOptions Merge(CustomResourceOptions? options1, CustomResourceOptions? options2) => new()
    {
        Id = options2?.Id ?? options1?.Id,
        ImportId = options2?.ImportId ?? options1?.ImportId,
        Version = options2?.Version ?? options1?.Version,
        Aliases = [.. options1?.Aliases ?? [], .. options2?.Aliases ?? []],
        AdditionalSecretOutputs = [.. options1?.AdditionalSecretOutputs ?? [], .. options2?.AdditionalSecretOutputs ?? []],
        Parent = options2?.Parent ?? options1?.Parent,
        RetainOnDelete = options2?.RetainOnDelete ?? options1?.RetainOnDelete,
    };
}
