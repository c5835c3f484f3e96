// What the component of `--with-crds` hands to Pulumi. Like Probe.cs, this runs on the facade.

using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;
using Pulumi;
using Pulumi.Crds;

public static class Probe
{
    public static void EachCrdIsSentWholeAndRetained()
    {
        var set = new CrdSet("crds");
        var expected = JsonNode.Parse(File.ReadAllText("fixtures/installed.json"))!["items"]!;
        var sent = new JsonArray([.. Children(set).Select(Inputs)]);
        Require(JsonNode.DeepEquals(expected, sent), $"the component sends {sent}");
        Require(set.HasRegisteredOutputs, "the component is never complete");
        foreach (var crd in Children(set))
        {
            Require(crd.GetResourceType() == "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition", crd.GetResourceType());
            Require(crd.GivenOptions is { RetainOnDelete: true, Version: "4.30.0" }, $"{crd.GetResourceName()} has other options");
        }
    }

    public static void AllowDeleteRetainsNoCrd()
    {
        var crds = Children(new CrdSet("crds", new() { AllowDelete = true }));
        Require(crds.Count(crd => crd.GivenOptions!.RetainOnDelete == false) == 2, "a CRD is retained");
    }

    private static CustomResource[] Children(CrdSet set)
        => [.. CustomResource.Created.Where(it => it.GivenOptions?.Parent == set).OrderBy(it => it.GetResourceName())];

    private static JsonNode Inputs(CustomResource crd)
    {
        var inputs = new JsonObject();
        foreach (var property in crd.GivenArgs!.GetType().GetProperties())
        {
            var input = (Input<JsonElement>)property.GetValue(crd.GivenArgs)!;
            inputs[property.GetCustomAttribute<InputAttribute>()!.Settings.Key] = JsonNode.Parse(input.Held.Known.GetRawText());
        }
        return inputs;
    }

    private static void Require(bool holds, string problem)
    {
        if (!holds)
        {
            throw new InvalidOperationException(problem);
        }
    }
}
