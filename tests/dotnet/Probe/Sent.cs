// What a converted program gave to the facade, as the JSON that `cargo xtask` compares with the manifests.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using Pulumi;

public static class Sent
{
    private const string SecretMark = "4dabf18193072939515e22adb298388d";
    private const BindingFlags OfInstances = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

    public static string AsJson() => JsonSerializer.Serialize(
        CustomResource.Created.Select(it => new { type = it.GetResourceType(), id = it.GivenOptions?.ImportId, inputs = Plain(it.GivenArgs) }),
        new JsonSerializerOptions { MaxDepth = 256 });

    /// <summary>Refuses what Pulumi's serializer refuses, such as a <c>long</c>.</summary>
    private static object? Plain(object? value) => value switch
    {
        null or bool or int or double or string => value,
        IWrapper { IsSecret: true, Content: IDictionary held } => new Dictionary<string, object?> { [SecretMark] = true, ["value"] = Plain(held["secret"]) },
        IWrapper wrapper => Plain(wrapper.Content),
        ResourceArgs => Plain(value.GetType().GetMembers(OfInstances)
            .Where(member => member.IsDefined(typeof(InputAttribute)))
            .ToDictionary(member => member.GetCustomAttribute<InputAttribute>()!.Settings.Key, member => Read(member, value))),
        IDictionary map => map.Keys.Cast<string>().Where(key => map[key] is not null).ToDictionary(key => key, key => Plain(map[key])),
        IList list => list.Cast<object>().Select(Plain).ToList(),
        _ when value.GetType().IsDefined(typeof(EnumTypeAttribute)) => value.GetType().GetMethod("op_Explicit")!.Invoke(null, [value]),
        _ => throw new InvalidOperationException($"Pulumi cannot send a {value.GetType()}"),
    };

    private static object? Read(MemberInfo member, object owner)
        => member is FieldInfo field ? field.GetValue(owner) : ((PropertyInfo)member).GetValue(owner);
}
