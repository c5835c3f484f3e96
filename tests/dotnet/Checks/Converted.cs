using Microsoft.CodeAnalysis;

namespace Checks;

/// <summary>Compiles and runs the programs that <c>crdsmith convert</c> wrote.</summary>
internal sealed class Converted(Compiler compiler)
{
    private const string Table = "crates/crdsmith-program/src/official.txt";

    private readonly byte[] _probe = compiler.Client("Probe", OutputKind.DynamicallyLinkedLibrary, File.ReadAllText("tests/dotnet/Probe/Sent.cs"));
    private readonly byte[] _builtIn = compiler.Client("BuiltIn", OutputKind.DynamicallyLinkedLibrary, BuiltInClasses());

    /// <summary>The folder has <c>sdk</c> and <c>Program.cs</c>, and gets <c>sent.json</c>.</summary>
    public void Run(string folder)
    {
        var sdk = compiler.Sdk(Path.Join(folder, "sdk"));
        var program = compiler.Client("Program", OutputKind.ConsoleApplication, File.ReadAllText(Path.Join(folder, "Program.cs")), sdk, _builtIn);
        var loaded = compiler.Load(program, sdk, _builtIn, _probe);
        loaded.EntryPoint!.Invoke(null, [Array.Empty<string>()]);

        var probe = System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(loaded)!.Assemblies.Single(it => it.GetName().Name == "Probe");
        File.WriteAllText(Path.Join(folder, "sent.json"), (string)probe.GetType("Sent")!.GetMethod("AsJson")!.Invoke(null, null)!);
    }

    /// <summary>
    /// The facade has only the metadata types of the official SDK, so its other classes are made from crdsmith's table.
    /// This shows that a program's expressions fit such classes, and not that the table is right.
    /// </summary>
    private static string BuiltInClasses()
    {
        var lines = File.ReadLines(Table).Where(line => !line.StartsWith('#') && !line.StartsWith("meta/", StringComparison.Ordinal));
        return "using Pulumi; using System.Collections.Immutable;\n" + string.Concat(lines.Select(line => Classes(line.Split(' '))));
    }

    private static string Classes(string[] columns)
    {
        var (space, name) = NamespaceAndName(columns[0]);
        var properties = columns[2..].Select(field => field.Split(':')).Select(field => Property(name, field[0].TrimEnd('!'), field[1]));
        var args = $"namespace Pulumi.Kubernetes.Types.Inputs.{space} {{ public class {name}Args : ResourceArgs {{ {string.Concat(properties)} }} }}\n";
        if (columns[1] == "type")
        {
            return args;
        }
        var (module, version) = (columns[0].Split('/')[0], columns[0].Split('/', '.')[1]);
        var group = module is "apps" or "autoscaling" or "batch" or "core" or "policy" ? module
            : module + module switch { "rbac" => ".authorization.k8s.io", "flowcontrol" => ".apiserver.k8s.io", _ => ".k8s.io" };
        var apiVersion = module == "core" ? version : $"{group}/{version}";
        return args + $$"""
            namespace Pulumi.Kubernetes.{{space}}
            {
                public class {{name}}(string name, Types.Inputs.{{space}}.{{name}}Args args, CustomResourceOptions? options = null)
                    : CustomResource("kubernetes:{{group}}/{{version}}:{{name}}", name, Complete(args), options)
                {
                    private static ResourceArgs Complete(Types.Inputs.{{space}}.{{name}}Args args)
                    {
                        (args.ApiVersion, args.Kind) = ("{{apiVersion}}", "{{name}}");
                        return args;
                    }
                }
            }

            """;
    }

    private static string Property(string owner, string key, string type)
    {
        var name = Capitalized(key) == owner ? $"{owner}Value" : Capitalized(key);
        if (!type.StartsWith('[') && !type.StartsWith('{'))
        {
            var input = type == "int-or-string" ? "InputUnion<int, string>" : $"Input<{PlainType(type)}>";
            return $"[Input(\"{key}\")] public {input}? {name} {{ get; set; }}\n";
        }
        var collection = $"{(type.StartsWith('[') ? "InputList" : "InputMap")}<{PlainType(type[2..])}>";
        return $"[Input(\"{key}\")] private {collection}? _{key}; public {collection} {name} {{ get => _{key} ??= new(); set => _{key} = value; }}\n";
    }

    private static string PlainType(string type) => type switch
    {
        "string" or "quantity" => "string",
        "boolean" => "bool",
        "integer" => "int",
        ['[', ']', .. var item] => $"ImmutableArray<{PlainType(item)}>",
        _ => $"global::Pulumi.Kubernetes.Types.Inputs.{NamespaceAndName(type).Space}.{NamespaceAndName(type).Name}Args",
    };

    private static (string Space, string Name) NamespaceAndName(string fullName)
    {
        var parts = fullName.Split('/', '.');
        var module = parts[0].Replace("registration", "Registration", StringComparison.Ordinal).Replace("control", "Control", StringComparison.Ordinal);
        return ($"{Capitalized(module)}.{Capitalized(parts[1])}", parts[2]);
    }

    private static string Capitalized(string text) => char.ToUpperInvariant(text[0]) + text[1..];
}
