using Microsoft.CodeAnalysis;

namespace Checks;

/// <summary>The check on an SDK of an OpenAPI document.</summary>
internal sealed class OpenApi(Compiler compiler, Scratch scratch, Tally tally)
{
    private const string Program = """
        using Pulumi.Crds.Apps.V1;
        using Pulumi.Crds.Types.Inputs.Apps.V1;
        using Pulumi.Crds.Types.Inputs.Core.V1;

        var template = new PodTemplateSpecArgs { Containers = { new ContainerArgs { Name = "web" } } };
        var deployment = new Deployment("d", new DeploymentArgs { Spec = new DeploymentSpecArgs { Template = template } });
        _ = deployment.Spec.Apply(spec => spec.Template.Containers[0].Name);
        """;

    public void Run() => tally.Check("a program uses types across groups", () =>
    {
        var sdk = compiler.Sdk(scratch.Generate("cluster", ["fixtures/cluster.openapi.yaml"]));
        compiler.Client("OpenApi", OutputKind.ConsoleApplication, Program, sdk);
    });
}
