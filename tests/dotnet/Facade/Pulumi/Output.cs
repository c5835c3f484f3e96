namespace Pulumi;

public static class Output
{
    public static Output<T> Create<T>(T value) => new(value, isSecret: false);

    public static Output<T> CreateSecret<T>(T value) => new(value, isSecret: true);

    public static Output<T> CreateSecret<T>(Task<T> value) => new(value.Result, isSecret: true);

    public static Output<T> CreateSecret<T>(Output<T> value) => new(value.Known, isSecret: true);
}

public sealed class Output<T> : IWrapper
{
    private readonly bool _isSecret;

    internal Output(T known, bool isSecret) => (Known, _isSecret) = (known, isSecret);

    internal T Known { get; }

    bool IWrapper.IsSecret => _isSecret;

    object? IWrapper.Content => _isSecret ? new Dictionary<string, object?> { ["secret"] = Known } : Known;

    public Output<U> Apply<U>(Func<T, U> func) => new(func(Known), _isSecret);
}

/// <summary>Something that is sent as what it holds.</summary>
internal interface IWrapper
{
    object? Content { get; }

    bool IsSecret => false;
}
