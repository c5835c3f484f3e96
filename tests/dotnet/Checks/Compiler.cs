using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Checks;

/// <summary>Roslyn, with nullable references and XML comments on, and every warning an error.</summary>
internal sealed class Compiler(string[] packages)
{
    private readonly MetadataReference[] _references =
    [
        .. packages.Concat(Directory.GetFiles(RuntimeEnvironment.GetRuntimeDirectory(), "System.*.dll"))
            .Where(path => !path.Contains(".Native.", StringComparison.Ordinal))
            .Select(path => MetadataReference.CreateFromFile(path)),
    ];

    public byte[] Sdk(string folder)
    {
        var name = Path.GetFileNameWithoutExtension(Directory.GetFiles(folder, "*.csproj").Single());
        return Library(name, Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories));
    }

    /// <summary>Compiles generated files as C# 10, which the generated project's framework implies.</summary>
    public byte[] Library(string name, string[] files)
    {
        var options = new CSharpParseOptions(LanguageVersion.CSharp10, DocumentationMode.Diagnose);
        var trees = files.AsParallel().Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), options, file));
        return Emit(name, OutputKind.DynamicallyLinkedLibrary, trees, []);
    }

    /// <summary>Compiles a user's code.</summary>
    public byte[] Client(string name, OutputKind kind, string text, params byte[][] sdks)
        => Emit(name, kind, [CSharpSyntaxTree.ParseText(text, path: name)], sdks);

    /// <summary>Loads assemblies apart from all others, and gives the first.</summary>
    public Assembly Load(params byte[][] images)
    {
        var context = new AssemblyLoadContext(name: null);
        foreach (var package in packages)
        {
            context.LoadFromAssemblyPath(package);
        }
        return images.Select(image => context.LoadFromStream(new MemoryStream(image))).ToList()[0];
    }

    private byte[] Emit(string name, OutputKind kind, IEnumerable<SyntaxTree> trees, byte[][] sdks)
    {
        var options = new CSharpCompilationOptions(
            kind,
            generalDiagnosticOption: ReportDiagnostic.Error,
            warningLevel: 9999,
            nullableContextOptions: NullableContextOptions.Enable,
            // MSBuild silences these too: they say that a package was built for an older framework.
            specificDiagnosticOptions: [new("CS1701", ReportDiagnostic.Suppress), new("CS1702", ReportDiagnostic.Suppress)]);
        var references = _references.Concat(sdks.Select(image => MetadataReference.CreateFromImage(image)));
        using var image = new MemoryStream();
        var result = CSharpCompilation.Create(name, trees, references, options).Emit(image, xmlDocumentationStream: Stream.Null);
        CheckFailedException.ThrowIfAny([.. result.Diagnostics.Where(it => it.Severity >= DiagnosticSeverity.Warning)]);
        return image.ToArray();
    }
}
