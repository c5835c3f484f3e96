using System.Reflection;
using Microsoft.CodeAnalysis;

namespace Checks;

/// <summary>The checks on an SDK made with <c>--strict</c>.</summary>
internal sealed class Strict(Compiler compiler, Scratch scratch, Tally tally)
{
    private const string Inputs = "Pulumi.Kubernetes.Types.Inputs.Shop.V1";

    private const string Program = $$"""
        using System.Collections.Immutable;
        using Pulumi.Crds.Shop.V1;
        using {{Inputs}};

        var order = new Order("o", new OrderArgs
        {
            Spec = new OrderSpecArgs
            {
                Item = "kite",
                Speed = OrderSpecSpeed.Express,
                Wrapping = { OrderSpecWrapping.Empty, OrderSpecWrapping.Paper_ },
                Cents = 9_007_199_254_740_991,
                Limit = 8_589_934_592,
                Carrier = new OrderSpecCarrierArgs { Name = "post", RetryCount = 2 },
            },
        });
        _ = new OrderSpecPatchArgs
        {
            Speed = order.Spec.Apply(spec => spec.Speed),
            Carrier = ImmutableDictionary<string, object>.Empty.Add("undeclared", 1),
        };
        _ = order.Status.Apply(status => status.Phase == OrderStatusPhase.Shipped ? "" : (string)status.Phase);
        """;

    public void Run() => tally.Check("a strict SDK compiles", () =>
    {
        string[] files = [.. Directory.GetFiles("fixtures/cases", "*.crd.yaml"), "fixtures/hostile.crd.yaml", "fixtures/orders.crd.yaml"];
        var sdk = compiler.Sdk(scratch.Generate("strict", ["--strict", .. files]));
        var loaded = compiler.Load(sdk);
        foreach (var crds in files)
        {
            tally.Check($"a strict SDK has every wire name and value of {crds}", () => WireNames.Check(loaded, crds, strict: true));
        }
        tally.Check("Pulumi is told what is required", () => Required(loaded));
        tally.Check("a program compiles against a strict SDK", () => Compile(sdk, Program));
        tally.Check("a string is no enum", () => Refused(sdk, "OrderSpecSpeed.Express", "\"slow\"", "CS0029"));
        tally.Check("an enum has no other values", () => Refused(sdk, "OrderSpecSpeed.Express", "OrderSpecSpeed.Slow", "CS0117"));
        tally.Check("a required property is not nullable", () => Refused(sdk, "\"kite\"", "default", "CS8625"));
    });

    private static void Required(Assembly sdk)
    {
        (string Type, string Keys)[] expected =
        [
            ("Order", "spec"),
            ("OrderSpec", "item speed"),
            ("OrderSpecBox", "width"),
            ("OrderSpecInvoice", "address"),
            ("OrderSpecPatch", ""),
            ("Out", "extension lines str"),
        ];
        var found = expected.Select(it => it with { Keys = string.Join(' ', Reflected.Required(sdk.GetType($"{Inputs}.{it.Type}Args")!).Order()) });
        CheckFailedException.ThrowIfAny([.. found.Except(expected).Select(it => $"{it.Type} requires [{it.Keys}]")]);
    }

    private void Compile(byte[] sdk, string program) => compiler.Client("Strict", OutputKind.ConsoleApplication, program, sdk);

    private void Refused(byte[] sdk, string right, string wrong, string code)
    {
        try
        {
            Compile(sdk, Program.Replace(right, wrong, StringComparison.Ordinal));
        }
        catch (CheckFailedException refusal) when (refusal.Message.Contains(code, StringComparison.Ordinal))
        {
            return;
        }
        throw new CheckFailedException($"{wrong} compiles");
    }
}
