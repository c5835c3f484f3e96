// What resources hand to Pulumi. Each public method is a test. They run on the facade, so they prove the SDK's
// constructors and attributes and say nothing of Pulumi's runtime.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Pulumi;
using Pulumi.Crds.Factory.V1;
using Pulumi.Kubernetes.Types.Inputs.Factory.V1;
using Pulumi.Kubernetes.Types.Inputs.Meta.V1;
using Secrets = Pulumi.Kubernetes.Types.Inputs.Con_.Aux_;

public static class Probe
{
    private const string Token = "kubernetes:factory.example.com/v1:Widget";
    private const string OldToken = "kubernetes:factory.example.com/v1beta1:Widget";
    private const string Constants = "apiVersion: factory.example.com/v1, kind: Widget";

    public static void SendsWhatIsSetAndNoDefault()
    {
        var spec = new WidgetSpecArgs { Size = 3, Port = "http", Parts = { new WidgetSpecPartsArgs { PartNumber = "a" } } };
        var widget = new Widget("w", new() { Kind = "Other", Spec = spec });
        Equal(Token, widget.GetResourceType());
        Equal($"{{{Constants}, spec: {{parts: [{{partNumber: a}}], port: http, size: 3}}}}", widget.GivenArgs);
        Equal($"{{{Constants}}}", new Widget("w").GivenArgs);
    }

    public static void APatchSendsTheKindThatItPatches()
    {
        var patch = new WidgetPatch("p", new() { Metadata = new ObjectMetaPatchArgs { Name = "w" } });
        Equal($"{Token}Patch", patch.GetResourceType());
        Equal($"{{{Constants}, metadata: {{name: w}}}}", patch.GivenArgs);
        Equal($"[{OldToken}Patch]", Aliases(patch));
    }

    public static void APatchRefusesAProviderThatWouldDeleteTheWholeObject()
    {
        static bool IsRefused(string version)
        {
            try
            {
                _ = new WidgetPatch("p", null, new() { Version = version });
                return false;
            }
            catch (ArgumentException refusal) when (refusal.Message.Contains($"{version} deletes the whole object"))
            {
                return true;
            }
        }
        string[] versions = ["3.30.2", "4.9.0", "v4.15.0-alpha.1", "4.16.0", "4.100.0", "5.0.0"];
        Equal("[3.30.2, 4.9.0, v4.15.0-alpha.1]", versions.Where(IsRefused));
    }

    public static void StatusIsSentWithoutASubresource()
    {
        var status = new Pulumi.Kubernetes.Types.Inputs.Factory.V1Beta1.WidgetStatusArgs { SerialNumber = "S1" };
        Equal("{status: {serialNumber: S1}}", new Pulumi.Kubernetes.Types.Inputs.Factory.V1Beta1.WidgetArgs { Status = status });
    }

    public static void WhatCannotWorkIsObsolete()
    {
        static bool IsObsolete(MemberInfo? member) => member!.IsDefined(typeof(ObsoleteAttribute));
        var list = typeof(Widget).Assembly.GetType("Pulumi.Crds.Factory.V1.WidgetList");
        Equal("[True, True]", new[] { list, (MemberInfo?)typeof(WidgetPatch).GetMethod("Get") }.Select(IsObsolete));
        Equal("[False, False]", new[] { typeof(WidgetPatch), (MemberInfo?)typeof(Widget).GetMethod("Get") }.Select(IsObsolete));
    }

    public static void AListHoldsTheArgumentsOfItsKind()
    {
#pragma warning disable CS0618 // A List is obsolete.
        var list = new WidgetList("l", new() { Items = { new WidgetArgs { Spec = new WidgetSpecArgs { Size = 1 } } } });
#pragma warning restore CS0618
        Equal("{apiVersion: factory.example.com/v1, items: [{spec: {size: 1}}], kind: WidgetList}", list.GivenArgs);
        Equal("[]", Aliases(list));
    }

    public static void GetSendsAnIdAndNoArguments()
    {
        var widget = Widget.Get("w", "default/w");
        Equal("default/w", widget.GivenOptions!.Id);
        Equal("null", widget.GivenArgs);
        Equal("null", new Widget("w").GivenOptions!.Id);
    }

    public static void AliasesAreAddedToACopyOfTheOptions()
    {
        var options = new CustomResourceOptions { Aliases = { new Alias { Type = "mine" } } };
        Equal($"[mine, {OldToken}]", Aliases(new Widget("w", null, options)));
        Equal("1", options.Aliases.Count);
        Equal($"[{OldToken}, widgets:factory.example.com/v1:Widget]", Aliases(new Acme.Infra.Crds.Factory.V1.Widget("w")));
    }

    public static void TheProviderIsTheInstalledOneUnlessPinned()
    {
        Equal("4.23.0", new Widget("w").GivenOptions!.Version);
        Equal("4.30.0", new Acme.Infra.Crds.Factory.V1.Widget("w").GivenOptions!.Version);
        Equal("4.1.0", new Widget("w", null, new() { Version = "4.1.0" }).GivenOptions!.Version);
    }

    public static void ASecretsDataIsSecretHoweverItIsSet()
    {
        const string Rest = "kind: Secret";
        var filled = new Pulumi.Crds.Con_.Aux_.Secret("s", new() { Data = { ["a"] = "b" } });
        Equal($"{{apiVersion: con.example.com/aux, data: {{secret: {{a: b}}}}, {Rest}}}", filled.GivenArgs);
        Equal("[data, stringData]", filled.GivenOptions!.AdditionalSecretOutputs);
        Equal("{stringData: {secret: {a: b}}}", new Secrets.SecretPatchArgs { StringData = new() { ["a"] = "b" } });
        Equal("{data: {secret: b}}", new Pulumi.Kubernetes.Types.Inputs.Obj_.V1.SecretArgs { Data = "b" });
    }

    public static void ASubclassAddsUndeclaredRootKeys()
    {
        var blob = new Pulumi.Crds.Opaque.V1.Blob("b", new LargerBlobArgs { Spec = { ["a"] = 1 }, Extra = "x" });
        Equal("{apiVersion: opaque.example.com/v1, extra: x, kind: Blob, spec: {a: 1}}", blob.GivenArgs);
    }

    public static void RivalKeysKeepTheirOwnMembers()
    {
        var spec = new Pulumi.Kubernetes.Types.Inputs.Obj_.V1.GaugeSpecArgs
        {
            AB = "1",
            AB_ = "2",
            A_b = "3",
            Ref = "4",
            _Ref = "5",
            EmptyValue = "6",
            Empty_ = "7",
            Equals = "8",
            GaugeSpecValue = "9",
            GaugeSpecArgsValue = "10",
        };
        Equal("{$ref: 5, AB: 2, a-b: 3, aB: 1, empty: 7, emptyValue: 6, equals: 8, gaugeSpec: 9, gaugeSpecArgs: 10, ref: 4}", spec);
        Equal("{false: a, on: b}", new Pulumi.Kubernetes.Types.Inputs.Syntax.V1.SwitchSpecArgs { False = "a", On = "b" });
    }

    public static void AnOutputsConstructorFillsEachFieldFromItsOwnKey()
    {
        var type = typeof(Pulumi.Kubernetes.Types.Outputs.Obj_.V1.GaugeSpec);
        var constructor = type.GetConstructors(BindingFlags.NonPublic | BindingFlags.Instance).Single();
        object? Key(ParameterInfo it) => it.GetCustomAttribute<OutputConstructorParameterAttribute>()?.Name ?? it.Name;
        var values = constructor.GetParameters().Select(it => it.ParameterType == typeof(string) ? Key(it) : null);
        var spec = (Pulumi.Kubernetes.Types.Outputs.Obj_.V1.GaugeSpec)constructor.Invoke(values.ToArray());
        Equal("[aB, AB, a-b, ref, $ref, empty]", new[] { spec.AB, spec.AB_, spec.A_b, spec.Ref, spec._Ref, spec.Empty_ });
    }

    public static void ADeprecatedVersionIsObsolete()
    {
        string? Message(string name) => typeof(Widget).Assembly.GetType(name, throwOnError: true)!.GetCustomAttribute<ObsoleteAttribute>()?.Message;
        Equal("factory.example.com/v1beta1 Widget is deprecated.", Message("Pulumi.Crds.Factory.V1Beta1.Widget"));
        Equal("Gone */ \"soon\" \\u000a \\ \"\"\" <b> @x", Message("Pulumi.Crds.Types.V1.Object"));
        Equal("null", Message("Pulumi.Crds.Factory.V1.Widget"));
    }

    private static IEnumerable Aliases(CustomResource resource) => resource.GivenOptions!.Aliases.Select(it => it.Held.Known.Type);

    private static void Equal(string expected, object? value)
    {
        if (Show(value) != expected)
        {
            throw new InvalidOperationException($"expected {expected}, found {Show(value)}");
        }
    }

    private static string Show(object? value) => value switch
    {
        null => "null",
        string text => text,
        IWrapper wrapper => Show(wrapper.Content),
        ResourceArgs args => Show(Inputs(args)),
        IDictionary map => $"{{{string.Join(", ", map.Keys.Cast<string>().Order(StringComparer.Ordinal).Select(key => $"{key}: {Show(map[key])}"))}}}",
        IEnumerable list => $"[{string.Join(", ", list.Cast<object>().Select(Show))}]",
        _ => $"{value}",
    };

    /// <summary>Pulumi asks the object's own class for its fields and properties, with these flags.</summary>
    private static Dictionary<string, object> Inputs(ResourceArgs args)
    {
        var members =
            from member in args.GetType().GetMembers(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance)
            let key = member.GetCustomAttribute<InputAttribute>()?.Settings.Key
            where key is not null
            let value = member is FieldInfo field ? field.GetValue(args) : ((PropertyInfo)member).GetValue(args)
            where value is not null
            select (key, value);
        return members.ToDictionary(it => it.key, it => it.value);
    }

    private sealed class LargerBlobArgs : Pulumi.Kubernetes.Types.Inputs.Opaque.V1.BlobArgs
    {
        [Input("extra")]
        public Input<string>? Extra { get; set; }
    }
}
