using System.Collections.Immutable;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Checks;

/// <summary>Looks in a compiled SDK for every property of its CRDs' schemas, as an input and as an output, with a type that fits.</summary>
internal sealed class WireNames(bool strict)
{
    private static readonly string[] Combinators = ["allOf", "anyOf", "oneOf"];
    private static readonly string[] Respelled =
        ["embedded-resource", "int-or-string", "list-map-keys", "list-type", "map-type", "preserve-unknown-fields", "validations"];

    private readonly List<string> _problems = [];

    public static void Check(Assembly sdk, string crds, bool strict = false) => CheckFailedException.ThrowIfAny(Problems(sdk, crds, strict));

    public static List<string> Problems(Assembly sdk, string crds, bool strict = false)
    {
        var resources = sdk.GetTypes().ToLookup(Reflected.Token);
        var versions = Versions(crds).ToList();
        var problems = versions.Count > 0 ? new List<string>() : [$"{crds} has no CRD"];
        foreach (var (token, schema, hasStatusSubresource) in versions.SelectMany(it => new[] { it, it with { Token = it.Token + "Patch" } }))
        {
            // A Kind that is named like another's Patch or List shares that resource's token.
            var attempts = resources[token].Select(resource => new WireNames(strict).Resource(resource, schema, hasStatusSubresource));
            problems.AddRange(attempts.MinBy(it => it.Count) ?? [$"{token} is missing"]);
        }
        return problems;
    }

    private static IEnumerable<(string Token, JsonNode Schema, bool HasStatusSubresource)> Versions(string crds)
    {
        var files = File.Exists(crds) ? [crds] : Directory.GetFiles(crds, "*", SearchOption.AllDirectories);
        var lines = Shell.Run(Shell.Variable("YAML_TO_JSON"), files).Split('\n', StringSplitOptions.RemoveEmptyEntries);
        var documents = lines.Select(line => JsonNode.Parse(line, documentOptions: new JsonDocumentOptions { MaxDepth = 512 }));
        return
            from crd in documents.SelectMany(Definitions)
            let spec = crd["spec"]!
            from version in spec["versions"]?.AsArray() ?? [new JsonObject { ["name"] = (string?)spec["version"] }]
            let schema = (version["schema"] ?? spec["validation"])?["openAPIV3Schema"] ?? new JsonObject()
            let status = (version["subresources"] ?? spec["subresources"])?["status"]
            select ($"kubernetes:{spec["group"]}/{version["name"]}:{spec["names"]!["kind"]}", schema, status is not null);
    }

    private static IEnumerable<JsonNode> Definitions(JsonNode? document) => (string?)document?["kind"] switch
    {
        "CustomResourceDefinition" => [document!],
        _ => document?["items"]?.AsArray().SelectMany(Definitions) ?? [],
    };

    private List<string> Resource(Type resource, JsonNode schema, bool hasStatusSubresource)
    {
        foreach (var (type, isInput) in new[] { (Reflected.Args(resource), true), (resource, false) })
        {
            var keys = Reflected.Keys(type)!;
            string[] implied = ["apiVersion", "kind", "metadata"];
            _problems.AddRange(implied.Where(key => !keys.ContainsKey(key)).Select(key => $"{type}.{key} is missing"));
            if (isInput && hasStatusSubresource && keys.ContainsKey("status"))
            {
                _problems.Add($"{type} takes a status");
            }
            // Pulumi has outputs of its own for `id` and `urn`, and reads a secret input through an untyped member.
            string[] absent = !isInput ? ["id", "urn"] : hasStatusSubresource ? ["status"] : [];
            string[] secrets = isInput && resource.Name is "Secret" or "SecretPatch" ? ["data", "stringData"] : [];
            Properties(schema, keys, $"{type}", skipped: [.. implied, .. absent], untyped: secrets);
        }
        return _problems;
    }

    private void Properties(JsonNode schema, Dictionary<string, Type> keys, string path, string[] skipped, string[] untyped)
    {
        foreach (var (name, property, isDeclared) in Declared(schema).Where(it => !skipped.Contains(it.Name)))
        {
            if (Spellings(name).FirstOrDefault(keys.ContainsKey) is not { } key)
            {
                _problems.Add($"{path}.{name} is missing");
            }
            else if (isDeclared && !untyped.Contains(name))
            {
                Value(WithEnumOfAllOf(schema, name, property), keys[key], $"{path}.{name}", preserving: false);
            }
        }
    }

    private void Value(JsonNode? node, Type type, string path, bool preserving)
    {
        var schema = node as JsonObject ?? [];
        preserving |= Has(schema, "x-kubernetes-preserve-unknown-fields");
        var (values, embedded) = (schema["additionalProperties"], Has(schema, "x-kubernetes-embedded-resource"));
        var hasValues = values is not null && values.GetValueKind() != JsonValueKind.False;
        var hasProperties = embedded || Declared(schema).Any();
        var isFreeMap = type == typeof(ImmutableDictionary<string, object>);
        var fits = (string?)schema["type"] switch
        {
            _ when strict && Reflected.Constants(type) is { } constants => Allowed(schema).SetEquals(constants),
            "string" => type == typeof(string),
            "boolean" => type == typeof(bool),
            "integer" => type == typeof(int) || (strict && type == typeof(double) && (string?)schema["format"] != "int32"),
            "number" => type == typeof(double),
            "array" => Elements("ImmutableArray`1", schema["items"]),
            "object" when preserving && strict && type.Name == "Union`2" => Members(type.GenericTypeArguments[0]),
            "object" when preserving => isFreeMap,
            _ when preserving => type == typeof(object),
            _ when hasValues => hasProperties ? isFreeMap : Elements("ImmutableDictionary`2", values),
            _ when hasProperties => Members(type),
            "object" => isFreeMap,
            _ when Has(schema, "x-kubernetes-int-or-string") => type.Name == "Union`2",
            _ => type == typeof(object),
        };
        if (!fits)
        {
            _problems.Add($"{path} cannot be a {type}");
        }

        bool Elements(string container, JsonNode? element)
        {
            if (type.Name == container)
            {
                Value(element, type.GenericTypeArguments[^1], $"{path}[]", preserving);
            }
            return type.Name == container;
        }

        bool Members(Type holder)
        {
            var keys = Reflected.Keys(holder);
            if (keys is not null)
            {
                Properties(schema, keys, path, skipped: [], untyped: embedded ? ["metadata"] : []);
            }
            return keys is not null;
        }
    }

    /// <summary>A property's schema, with the <c>enum</c> that a branch of its parent's <c>allOf</c> gives it.</summary>
    private static JsonNode? WithEnumOfAllOf(JsonNode parent, string name, JsonNode? property)
    {
        var branches = parent["allOf"]?.AsArray() ?? [];
        var values = branches.Select(branch => branch?["properties"]?[name]?["enum"]).OfType<JsonNode>().FirstOrDefault();
        if (values is null || property is not JsonObject || property["enum"] is not null)
        {
            return property;
        }
        var copy = property.DeepClone();
        copy["enum"] = values.DeepClone();
        return copy;
    }

    private static HashSet<object> Allowed(JsonNode schema)
    {
        var values = (schema["enum"]?.AsArray() ?? []).OfType<JsonNode>();
        return [.. values.Select(object (it) => it.GetValueKind() == JsonValueKind.Number ? (double)it : it.ToString())];
    }

    /// <summary>A schema's own properties, then those that its branches mention.</summary>
    private static IEnumerable<(string Name, JsonNode? Schema, bool IsDeclared)> Declared(JsonNode schema)
    {
        var own = (schema["properties"]?.AsObject() ?? []).Select(it => (it.Key, it.Value, true));
        var branches = Combinators.SelectMany(word => schema[word]?.AsArray() ?? []);
        return own.Concat(branches.SelectMany(branch => Declared(branch!)).Select(it => it with { IsDeclared = false }));
    }

    private static string[] Spellings(string name) => name switch
    {
        // Kubernetes reads these as booleans unless they are quoted, and JSON does not show the quotes.
        "y" or "yes" or "on" => [name, "true"],
        "n" or "no" or "off" => [name, "false"],
        // The provider takes these with underscores.
        _ when Respelled.Any(word => name == $"x-kubernetes-{word}") => [name.Replace('-', '_')],
        _ => [name],
    };

    private static bool Has(JsonNode schema, string flag) => schema[flag]?.GetValueKind() == JsonValueKind.True;
}
