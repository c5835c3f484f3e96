using System.Collections;
using System.Collections.Immutable;

namespace Pulumi;

public class Input<T> : IWrapper
{
    private protected Input(Output<T> held) => Held = held;

    internal Output<T> Held { get; private protected set; }

    object? IWrapper.Content => Held;

    public static implicit operator Input<T>(T value) => new(Output.Create(value));

    public static implicit operator Input<T>(Output<T> value) => new(value);

    public static implicit operator Output<T>(Input<T> input) => input.Held;
}

public sealed class InputList<T>() : Input<ImmutableArray<T>>(Output.Create(ImmutableArray<T>.Empty)), IEnumerable
{
    public void Add(params Input<T>[] inputs) => Held = Held.Apply(list => list.AddRange(inputs.Select(it => it.Held.Known)));

    public static implicit operator InputList<T>(List<T> values) => new() { Held = Output.Create(values.ToImmutableArray()) };

    IEnumerator IEnumerable.GetEnumerator() => throw new NotSupportedException();
}

public sealed class InputMap<V>() : Input<ImmutableDictionary<string, V>>(Output.Create(ImmutableDictionary<string, V>.Empty)), IEnumerable
{
    public Input<V> this[string key]
    {
        set => Add(key, value);
    }

    public void Add(string key, Input<V> value)
    {
        Held = Held.Apply(map => map.Add(key, value.Held.Known));
        Held = ((IWrapper)value.Held).IsSecret ? Output.CreateSecret(Held) : Held;
    }

    IEnumerator IEnumerable.GetEnumerator() => throw new NotSupportedException();
}

public static class InputListExtensions
{
    public static void Add<T0, T1>(this InputList<Union<T0, T1>> list, Input<T0> value) => list.Add(value.Held.Apply<Union<T0, T1>>(it => it));

    public static void Add<T0, T1>(this InputList<Union<T0, T1>> list, Input<T1> value) => list.Add(value.Held.Apply<Union<T0, T1>>(it => it));
}

public static class InputMapExtensions
{
    public static void Add<T0, T1>(this InputMap<Union<T0, T1>> map, string key, Input<T0> value) => map.Add(key, value.Held.Apply<Union<T0, T1>>(it => it));

    public static void Add<T0, T1>(this InputMap<Union<T0, T1>> map, string key, Input<T1> value) => map.Add(key, value.Held.Apply<Union<T0, T1>>(it => it));
}

public sealed class InputUnion<T0, T1>() : Input<Union<T0, T1>>(Output.Create(default(Union<T0, T1>)))
{
    public static implicit operator InputUnion<T0, T1>(T0 value) => new() { Held = Output.Create<Union<T0, T1>>(value) };

    public static implicit operator InputUnion<T0, T1>(T1 value) => new() { Held = Output.Create<Union<T0, T1>>(value) };
}

public readonly struct Union<T0, T1> : IWrapper
{
    private readonly object? _either;

    private Union(object? either) => _either = either;

    object? IWrapper.Content => _either;

    public static implicit operator Union<T0, T1>(T0 t) => new(either: t);

    public static implicit operator Union<T0, T1>(T1 t) => new(either: t);
}
