using System.Diagnostics;
using System.Reflection;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;

namespace Checks;

/// <summary>The checks on the repository's own CRDs.</summary>
internal sealed class Fixtures(Compiler compiler, Scratch scratch, Tally tally)
{
    private const string Widgets = "fixtures/widgets.crd.yaml";
    private const string Hostile = "fixtures/hostile.crd.yaml";
    private const string Awkward = "tests/dotnet/awkward.crd.yaml";

    public void Run()
    {
        foreach (var crds in Directory.GetFiles("fixtures/cases", "*.crd.yaml").Concat([Widgets, Hostile, Awkward]))
        {
            tally.Check($"{crds} compiles, and has every wire name", () => WireNames.Check(compiler.Load(Sdk(crds)), crds));
        }
        tally.Check("an SDK without Patch and List compiles", () => Sdk(Hostile, "--no-patch", "--no-list"));
        tally.Check("a missing wire name is noticed", MissingName);
        tally.Check("the generated project restores and builds", Project);
        tally.Check("the manual's programs compile", Manual);
        tally.Check("programs compile against three packages at once", Probe);
        tally.Check("a project with its CRDs builds, and has them", CrdSet);
    }

    private byte[] Sdk(params string[] arguments) => compiler.Sdk(scratch.Generate(Path.GetRandomFileName(), arguments));

    private void MissingName()
    {
        var edited = Path.Join(scratch.Folder("edited"), "widgets.yaml");
        File.WriteAllText(edited, File.ReadAllText(Widgets).Replace("partNumber", "partnumber", StringComparison.Ordinal));
        var problems = WireNames.Problems(compiler.Load(Sdk(edited)), Widgets);
        Require(problems.Count == 8 && problems.All(it => it.EndsWith(".partNumber is missing", StringComparison.Ordinal)), string.Join('\n', problems));
    }

    private void Project()
    {
        var sdk = scratch.Generate("project", Hostile, Widgets, "--dotnetName", "my-crds", "--version", "1.2.20300102-rc.1");
        var path = Path.Join(Packages.Build(scratch, sdk), "Pulumi.MyCrds.dll");
        Require(FileVersionInfo.GetVersionInfo(path).ProductVersion == "1.2.20300102-rc.1", "the version is not the package's");
        Require(File.ReadAllText(Path.ChangeExtension(path, "xml")).Contains("A Widget is built to order."), "the comments are missing");
        // MSBuild chooses which files to compile, so this shows that it leaves no folder out.
        WireNames.Check(compiler.Load(File.ReadAllBytes(path)), Hostile);
    }

    private void Manual()
    {
        var programs = Regex.Matches(File.ReadAllText("docs/dotnet.md"), "```csharp\n(.*?)```", RegexOptions.Singleline);
        Require(programs.Count > 0, "the manual has no program");
        var sdk = Sdk(Widgets);
        foreach (Match program in programs)
        {
            compiler.Client("Manual", OutputKind.ConsoleApplication, program.Groups[1].Value, sdk);
        }
    }

    private void Probe()
    {
        var sdks = ProbedSdks();
        compiler.Client("Names", OutputKind.DynamicallyLinkedLibrary, File.ReadAllText("tests/dotnet/Probe/Names.cs"), sdks);
        RunProbe("Probe.cs", sdks);
    }

    /// <summary>MSBuild embeds the CRDs, so this SDK is built as a project.</summary>
    private void CrdSet()
    {
        var sdk = scratch.Generate("installed", "fixtures/installed.json", "--with-crds", "--provider-version", "4.30.0");
        var assembly = File.ReadAllBytes(Path.Join(Packages.Build(scratch, sdk), "Pulumi.Crds.dll"));
        RunProbe("CrdSet.cs", assembly);

        var arguments = "convert --no-cache --language dotnet --with-crds --crds fixtures/installed.json fixtures/installed.example.yaml";
        var program = Shell.Run(Shell.Variable("CRDSMITH"), arguments.Split(' '));
        Require(program.Contains("DependsOn = { crds }"), program);
        compiler.Client("Converted", OutputKind.ConsoleApplication, program, assembly);
    }

    private void RunProbe(string file, params byte[][] sdks)
    {
        if (Packages.AreReal)
        {
            Console.WriteLine($"skipped {file}, which reads what the facade was given");
            return;
        }
        var probe = compiler.Client("Probe", OutputKind.DynamicallyLinkedLibrary, File.ReadAllText($"tests/dotnet/Probe/{file}"), sdks);
        var tests = compiler.Load([probe, .. sdks]).GetType("Probe", throwOnError: true)!;
        foreach (var test in tests.GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            tally.Check(test.Name, test.CreateDelegate<Action>());
        }
    }

    private byte[][] ProbedSdks()
    {
        string[] cases = ["no-schema", "yaml-features"];
        return
        [
            Sdk([Widgets, Hostile, .. cases.Select(name => $"fixtures/cases/{name}.crd.yaml")]),
            Sdk(Awkward, "--dotnetName", "awkward"),
            Sdk(Widgets, "--dotnetNamespace", "acme.infra", "--provider-version", "4.30.0", "--alias-package", "widgets"),
        ];
    }

    private static void Require(bool holds, string problem) => CheckFailedException.ThrowIfAny(holds ? [] : [problem]);
}
