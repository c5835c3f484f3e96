// The C# checks. `cargo xtask test dotnet` and `cargo xtask corpus` start them in the repository's root.

using System.Globalization;
using Checks;

using var scratch = new Scratch();
var tally = new Tally();
var compiler = new Compiler(Packages.Assemblies(scratch));
switch (args)
{
    case ["fixtures"]:
        new Fixtures(compiler, scratch, tally).Run();
        new OpenApi(compiler, scratch, tally).Run();
        new Strict(compiler, scratch, tally).Run();
        break;
    case ["sample", var sdk, var crds]:
        tally.Check(sdk, () => WireNames.Check(compiler.Load(compiler.Sdk(sdk)), crds));
        break;
    case ["strict-sample", var sdk, var crds]:
        tally.Check(sdk, () => WireNames.Check(compiler.Load(compiler.Sdk(sdk)), crds, strict: true));
        break;
    case ["whole", var sdk]:
        tally.Check(sdk, () => compiler.Sdk(sdk));
        break;
    case ["part", var sdk, var part, var parts]:
        CompilePart(sdk, int.Parse(part, CultureInfo.InvariantCulture), int.Parse(parts, CultureInfo.InvariantCulture));
        break;
    case ["convert", .. var folders]:
        var converted = new Converted(compiler);
        Array.ForEach(folders, folder => tally.Check(folder, () => converted.Run(folder)));
        break;
    default:
        Console.Error.WriteLine("usage: Checks fixtures | sample SDK CRDS | strict-sample SDK CRDS | whole SDK | part SDK INDEX COUNT | convert FOLDER...");
        return 2;
}
return tally.Finish();

// A CRD's types refer only to those of their own version's folder, so each folder compiles with the root's files alone.
void CompilePart(string sdk, int part, int parts)
{
    var versions = Directory.GetDirectories(sdk).SelectMany(Directory.GetDirectories).Order(StringComparer.Ordinal);
    foreach (var version in versions.Where((_, index) => index % parts == part))
    {
        tally.Check(version, () => compiler.Library("Part", [.. Directory.GetFiles(sdk, "*.cs"), .. Directory.GetFiles(version)]));
    }
}
