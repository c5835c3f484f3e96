using System.Reflection;

namespace Checks;

/// <summary>Reads compiled classes by the rules of Pulumi's runtime. A key that comes twice throws, as it does there.</summary>
internal static class Reflected
{
    private const BindingFlags Instance = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

    public static string? Token(Type type) => Attribute(type.CustomAttributes, "ResourceType");

    /// <summary>Pulumi rebuilds a resource with the one public constructor that has three parameters.</summary>
    public static Type Args(Type resource)
        => resource.GetConstructors().Single(it => it.GetParameters().Length == 3).GetParameters()[1].ParameterType;

    /// <summary>The wire names of a class, with the type of each one's value, or null if Pulumi takes it for no class.</summary>
    public static Dictionary<string, Type>? Keys(Type type)
    {
        if (Token(type) is not null)
        {
            return Named(type.GetProperties().Select(it => (Attribute(it.CustomAttributes, "Output"), it.PropertyType)));
        }
        if (type.BaseType?.FullName == "Pulumi.ResourceArgs")
        {
            var fields = type.GetFields(Instance).Select(it => (Attribute(it.CustomAttributes, "Input"), it.FieldType));
            var properties = type.GetProperties(Instance).Select(it => (Attribute(it.CustomAttributes, "Input"), it.PropertyType));
            return Named(fields.Concat(properties));
        }
        if (Attribute(type.CustomAttributes, "OutputType") is null)
        {
            return null;
        }
        var constructor = type.GetConstructors(Instance).Single(it => Attribute(it.CustomAttributes, "OutputConstructor") is not null);
        return Named(constructor.GetParameters()
            .Select(it => (Attribute(it.CustomAttributes, "OutputConstructorParameter") ?? it.Name, it.ParameterType)));
    }

    /// <summary>What Pulumi sends for each constant of an enum, or null if it takes the type for none.</summary>
    public static List<object>? Constants(Type type)
    {
        var conversion = type.GetMethod("op_Explicit", BindingFlags.Public | BindingFlags.Static, [type]);
        if (!type.IsValueType || Attribute(type.CustomAttributes, "EnumType") is null || conversion is null
            || type.GetConstructor(Instance, [conversion.ReturnType]) is null)
        {
            return null;
        }
        var constants = type.GetProperties(BindingFlags.Public | BindingFlags.Static);
        return [.. constants.Select(it => conversion.Invoke(null, [it.GetValue(null)])!)];
    }

    /// <summary>The keys without which Pulumi refuses an argument class.</summary>
    public static IEnumerable<string> Required(Type type) =>
        from member in type.GetMembers(Instance)
        from attribute in member.CustomAttributes
        where attribute.AttributeType.FullName == "Pulumi.InputAttribute" && attribute.ConstructorArguments[1].Value is true
        select (string)attribute.ConstructorArguments[0].Value!;

    private static Dictionary<string, Type> Named(IEnumerable<(string? Key, Type Type)> members)
        => members.Where(it => it.Key is not null).ToDictionary(it => it.Key!, it => Unwrapped(it.Type));

    private static Type Unwrapped(Type type) => type.Name switch
    {
        "Input`1" or "Output`1" => type.GenericTypeArguments[0],
        "InputList`1" or "InputMap`1" or "InputUnion`2" => Unwrapped(type.BaseType!),
        _ => type,
    };

    /// <summary>The first argument of one of Pulumi's attributes, empty if it takes none, or null if it is absent.</summary>
    private static string? Attribute(IEnumerable<CustomAttributeData> attributes, string name)
    {
        var found = attributes.SingleOrDefault(it => it.AttributeType.FullName == $"Pulumi.{name}Attribute");
        return found is null ? null : found.ConstructorArguments.FirstOrDefault().Value as string ?? "";
    }
}
