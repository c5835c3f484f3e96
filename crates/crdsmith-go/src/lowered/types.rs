//! The parts of a Go type, and its final spelling.

/// What can be wrapped around a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wrapper {
    Pointer,
    Array,
    Map,
}

impl Wrapper {
    /// What Pulumi's convention appends to the name of an input or output: the `Array` of `FooArrayInput`.
    fn suffix(self) -> &'static str {
        match self {
            Self::Pointer => "Ptr",
            Self::Array => "Array",
            Self::Map => "Map",
        }
    }

    /// What Go writes before the wrapped type: the `[]` of `[]Foo`.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Pointer => "*",
            Self::Array => "[]",
            Self::Map => "map[string]",
        }
    }
}

/// The conventional stem of `name` inside `wrappers`, such as `FooArrayMap`.
pub(crate) fn wrapped_stem(name: &str, wrappers: &[Wrapper]) -> String {
    let suffixes = wrappers.iter().map(|wrapper| wrapper.suffix());
    [name].into_iter().chain(suffixes).collect()
}

/// The plain type `name` inside `wrappers`, such as `map[string][]Foo`.
pub(crate) fn wrapped_type(name: &str, wrappers: &[Wrapper]) -> String {
    let prefixes = wrappers.iter().rev().map(|wrapper| wrapper.prefix());
    prefixes.chain([name]).collect()
}

/// A type that is built into Go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scalar {
    Any,
    Bool,
    Float64,
    Int,
    String,
}

impl Scalar {
    /// Go's name for the type.
    pub fn plain(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::Bool => "bool",
            Self::Float64 => "float64",
            Self::Int => "int",
            Self::String => "string",
        }
    }

    /// How the names in Pulumi's SDK begin: `[]string` has `pulumi.StringArray`, and `[]any` has `pulumi.Array`.
    pub fn pulumi_stem(self) -> &'static str {
        match self {
            Self::Any => "pulumi.",
            Self::Bool => "pulumi.Bool",
            Self::Float64 => "pulumi.Float64",
            Self::Int => "pulumi.Int",
            Self::String => "pulumi.String",
        }
    }
}

/// How one type is written: plain, as an input and as an output.
pub(crate) struct TypeSpelling {
    /// For example `[]string`.
    pub plain: String,
    /// What precedes `Input` and `Output`, for example `pulumi.StringArray`.
    pub stem: String,
}

impl TypeSpelling {
    /// The input type. It comes in two parts so that printing a field allocates nothing.
    pub fn input(&self) -> [&str; 2] {
        [&self.stem, "Input"]
    }

    /// The output type, in two parts.
    pub fn output(&self) -> [&str; 2] {
        // `any` is the exception to Pulumi's convention: `pulumi.Input` goes with `pulumi.AnyOutput`.
        let is_any = self.stem == Scalar::Any.pulumi_stem();
        [&self.stem, if is_any { "AnyOutput" } else { "Output" }]
    }
}
