using System.IO.Compression;
using System.Xml.Linq;

namespace Checks;

/// <summary>Pulumi's packages: the facade, or the real ones if <c>CRDSMITH_NUGET</c> names a feed that has them.</summary>
internal static class Packages
{
    private static readonly string? RealFeed = Environment.GetEnvironmentVariable("CRDSMITH_NUGET");
    private static readonly string Framework = $"net{Environment.Version.Major}.0";
    private static readonly string[] Facade = ["Pulumi", "Pulumi.Kubernetes"];

    public static bool AreReal => !string.IsNullOrEmpty(RealFeed);

    /// <summary>The assemblies to compile against.</summary>
    public static string[] Assemblies(Scratch scratch)
    {
        if (!AreReal)
        {
            return [.. Facade.Select(FacadeAssembly)];
        }
        var output = Build(scratch, scratch.Generate("restored", "fixtures/widgets.crd.yaml"));
        return [.. Directory.GetFiles(output, "*.dll").Where(path => Path.GetFileName(path) != "Pulumi.Crds.dll")];
    }

    /// <summary>Restores and builds a generated project as it is, but for the installed framework. Gives its output folder.</summary>
    public static string Build(Scratch scratch, string sdk)
    {
        var output = Path.Join(sdk, "bin");
        string[] properties =
        [
            $"RestoreConfigFile={Path.GetFullPath("tests/dotnet/nuget.config")}",
            $"RestoreSources={(AreReal ? RealFeed : FacadeFeed(scratch))}",
            $"RestorePackagesPath={scratch.Folder("packages")}",
            "NuGetAudit=false",
            $"TargetFramework={Framework}",
            $"OutputPath={output}/",
            "CopyLocalLockFileAssemblies=true",
            "TreatWarningsAsErrors=true",
        ];
        Shell.Run(Environment.ProcessPath!, ["msbuild", sdk, "-restore", "-warnAsError", .. properties.Select(it => $"-p:{it}")]);
        return output;
    }

    private static string FacadeAssembly(string name) => Path.Join(AppContext.BaseDirectory, $"{name}.dll");

    private static string FacadeFeed(Scratch scratch)
    {
        var feed = scratch.Folder("feed");
        Pack(feed, "Pulumi", "3.66.1");
        Pack(feed, "Pulumi.Kubernetes", "4.23.0", new XElement("dependency", new XAttribute("id", "Pulumi"), new XAttribute("version", "3.66.1")));
        return feed;
    }

    private static void Pack(string feed, string name, string version, params XElement[] dependencies)
    {
        using var package = new ZipArchive(File.Create(Path.Join(feed, $"{name}.{version}.nupkg")), ZipArchiveMode.Create);
        package.CreateEntryFromFile(FacadeAssembly(name), $"lib/{Framework}/{name}.dll");
        using var manifest = package.CreateEntry($"{name}.nuspec").Open();
        XElement[] metadata = [new("id", name), new("version", version), new("dependencies", dependencies)];
        new XElement("package", new XElement("metadata", metadata)).Save(manifest);
    }
}
