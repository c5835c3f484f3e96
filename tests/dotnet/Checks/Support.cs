using System.Diagnostics;

namespace Checks;

/// <summary>Counts checks. One fails by throwing.</summary>
internal sealed class Tally
{
    private int _passed;
    private int _failed;

    public void Check(string name, Action check)
    {
        try
        {
            check();
            _passed++;
        }
        catch (Exception error)
        {
            Console.WriteLine($"FAIL {name}: {(error is CheckFailedException ? error.Message : error)}");
            _failed++;
        }
    }

    public int Finish()
    {
        Console.WriteLine($"{_passed} passed, {_failed} failed");
        return _failed == 0 && _passed > 0 ? 0 : 1;
    }
}

internal sealed class CheckFailedException(string message) : Exception(message)
{
    public static void ThrowIfAny(IReadOnlyCollection<object> problems)
    {
        if (problems.Count > 0)
        {
            throw new CheckFailedException($"{problems.Count} problems\n{string.Join('\n', problems.Take(20))}");
        }
    }
}

/// <summary>A temporary folder.</summary>
internal sealed class Scratch : IDisposable
{
    private readonly DirectoryInfo _root = Directory.CreateTempSubdirectory("crdsmith-dotnet-");

    public string Folder(string name) => _root.CreateSubdirectory(name).FullName;

    /// <summary>Generates an SDK, and gives its folder.</summary>
    public string Generate(string name, params string[] arguments)
    {
        var sdk = Folder(name);
        Shell.Run(Shell.Variable("CRDSMITH"), ["--no-cache", "--quiet", "--dotnetPath", sdk, .. arguments]);
        return sdk;
    }

    public void Dispose() => _root.Delete(recursive: true);
}

internal static class Shell
{
    public static string Variable(string name)
        => Environment.GetEnvironmentVariable(name) ?? throw new CheckFailedException($"{name} is not set: use `cargo xtask`");

    /// <summary>Gives the program's output, or fails with it.</summary>
    public static string Run(string program, IEnumerable<string> arguments)
    {
        var start = new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true, RedirectStandardError = true };
        using var process = Process.Start(start) ?? throw new CheckFailedException($"cannot start {program}");
        var errors = process.StandardError.ReadToEndAsync();
        var output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        return process.ExitCode == 0 ? output : throw new CheckFailedException($"{program} failed\n{output}{errors.Result}");
    }
}
