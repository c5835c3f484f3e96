//! What `convert` finds in objects.

codes! {
    /// An object has a field that its Kind's schema lacks, which the API server would refuse or drop. Correct the
    /// spelling or the indentation, or update the CRD.
    FIELD_NOT_IN_SCHEMA = "field-not-in-schema";
    /// A value has another type than its schema says, or with `strict` is none of the values of its enum. The program
    /// would not compile, so correct the manifest.
    VALUE_NOT_IN_SCHEMA = "value-not-in-schema";
    /// An object lacks a field that the SDK's type requires. Add the field to the manifest.
    REQUIRED_FIELD_MISSING = "required-field-missing";
    /// No SDK in the program's language has the object's Kind, so the program uses the official SDK's untyped
    /// resource. To get types, add the Kind's CRD to the sources.
    KIND_WITHOUT_SDK = "kind-without-sdk";
    /// The class of the object's Kind cannot hold one of its values, so the program uses the official SDK's untyped
    /// resource. The whole object is still sent.
    KEPT_UNTYPED = "kept-untyped";
    /// A field is not in the program. Either its value is a `null` that means unset, or Pulumi's runtime for the
    /// language cannot send it. If the field matters, use another language for that object.
    FIELD_LEFT_OUT = "field-left-out";
    /// Pulumi carries every number as a double, which rounds an integer beyond 2^53. Write the number as a string if
    /// the field takes one.
    INEXACT_NUMBER = "inexact-number";
    /// The values of a Secret are in the program's text, where anyone who reads the repository sees them. Move them to
    /// the stack's secret configuration before you commit the program.
    SECRET_IN_SOURCE = "secret-in-source";
    /// An object uses a version of its Kind that is deprecated or not served. Move the object to another version.
    DEPRECATED_KIND = "deprecated-kind";
    /// Two objects have the same Kind, namespace and name, so two resources would manage one live object. Remove or
    /// rename one of the two.
    OBJECT_REPEATED = "object-repeated";
    /// `--import` adopts a live object by its name, and this object has only a `generateName`, or no name at all. Give
    /// it the `metadata.name` of the live object.
    NO_NAME_TO_IMPORT = "no-name-to-import";
    /// An object has a `generateName` and no name. Pulumi's provider refuses that under server-side apply, its default.
    /// Remove `generateName` and Pulumi makes up a name, or set `kubernetes:enableServerSideApply` to false.
    GENERATED_NAME = "generated-name";
    /// The file that `--out` names exists. Name another file, or pass `--force` to replace it.
    PROGRAM_EXISTS = "program-exists";
}
