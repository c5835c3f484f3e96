//! What the users of a generated SDK should know about a Kind.

codes! {
    /// Two Kinds would give a class or type the same name, so one Kind's has another name. Use the name in the
    /// message, or generate the two Kinds as separate packages.
    NAME_TAKEN = "name-taken";
    /// A Kind has a root property, such as `id` or `urn`, whose name Pulumi's runtime keeps for itself, and this
    /// language cannot send it. To set the property, apply the object from YAML or from another language.
    PROPERTY_NOT_SENT = "property-not-sent";
    /// A Kind has a root property `id` or `urn`. This language sends it, but a resource's output of that name is
    /// Pulumi's own. Keep the value that the program sets.
    PROPERTY_NOT_READABLE = "property-not-readable";
    /// A property has a key that this language cannot declare, such as an empty key, or in Go a key with a comma.
    /// The type lacks that member, and the message says how else to set it.
    KEY_NOT_SUPPORTED = "key-not-supported";
    /// An object has so many properties that its Java class may pass the limits of a class file. If the SDK does not
    /// compile, exclude the Kind.
    CLASS_TOO_LARGE = "class-too-large";
    /// A Kind's C# or Java types have the same full names as types of the official Kubernetes SDK, so a program may
    /// get the wrong type. Give the Kind's group another module name.
    OFFICIAL_TYPE_CLASH = "official-type-clash";
    /// The Go packages of built-in Kinds import each other, and no `go.mod` above the output folder gives their
    /// import path. Set the import path, or make the output folder a module.
    UNKNOWN_IMPORT_PATH = "unknown-import-path";
    /// A Pulumi schema cannot express a key or a token, so the schema file leaves that property or resource out.
    /// Use a generated SDK for it.
    LEFT_OUT_OF_SCHEMA = "left-out-of-schema";
    /// The C# SDK has `int` outputs for properties with `format: int64`, and Pulumi does not check their range:
    /// 5368709120 can read as -2147483648. Only a run's first such property is named. With `--strict` these outputs
    /// are doubles. Ignore the warning if the values stay small, as a generation number does.
    INT64_OUTPUT = "int64-output";
    /// The SDK is pinned to a Kubernetes provider before 4.16.0, which deletes the whole object when the Patch of a
    /// custom Kind is deleted. Those Patches fail in their constructors. Pin a later provider, or leave them out.
    PROVIDER_TOO_OLD = "provider-too-old";
}
