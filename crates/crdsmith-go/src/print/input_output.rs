//! Prints what Pulumi needs for every type `Foo`: an interface `FooInput`, methods that implement it, and `FooOutput`.

use crdsmith_emit::Code;

use super::syntax::{self, function};
use crate::lowered::{StructField, TypeSpelling, Wrapper};

/// A plain type with the names of its input and its output.
pub(super) struct InputOutput {
    pub plain: String,
    pub input: String,
    pub output: String,
}

impl InputOutput {
    pub fn new(plain: String, stem: &str) -> Self {
        Self { plain, input: [stem, "Input"].concat(), output: [stem, "Output"].concat() }
    }

    /// Prints `FooInput`. Its comment names `implementation`, the type that a program usually writes.
    pub fn input_interface(&self, code: &mut Code, implementation: &str) {
        let Self { input, output, .. } = self;
        code.join(&["// ", input, " accepts ", implementation, " and outputs."]);
        code.block(format_args!("type {input} interface {{"), "}", |code| {
            code.join(&["pulumi.Input"]);
            code.join(&["To", output, "() ", output]);
            code.join(&["To", output, "WithContext(context.Context) ", output]);
        });
        code.blank();
    }

    /// Prints the methods by which the type `receiver` implements `FooInput`.
    pub fn input_methods(&self, code: &mut Code, receiver: &str) {
        element_type(code, receiver, &self.plain);
        let result = ["pulumi.ToOutputWithContext(ctx, i).(", &self.output, ")"].concat();
        self.conversions(code, "i", receiver, &result);
    }

    /// Prints `FooOutput`, without its accessors.
    pub fn output_type(&self, code: &mut Code) {
        let output = &*self.output;
        code.join(&["type ", output, " struct{ *pulumi.OutputState }\n"]);
        element_type(code, output, &self.plain);
        self.conversions(code, "o", output, "o");
    }

    /// Prints the output's `method`, which reads `field` as the type `ty`.
    pub fn accessor(&self, code: &mut Code, method: &str, field: &StructField<'_>, ty: &TypeSpelling) {
        let [stem, suffix] = ty.output();
        syntax::doc(code, syntax::summary(field.model.doc.description));
        function(
            code,
            format_args!("(o {}) {method}() {stem}{suffix}", self.output),
            format_args!("field(o, \"{}\").({stem}{suffix})", field.name),
        );
    }

    /// For a pointer to `pointee`: prints `FooPtrOutput`, and the methods by which the type `implementation` and
    /// `FooOutput` implement `FooPtrInput`.
    pub fn pointer_output(&self, code: &mut Code, pointee: &Self, implementation: &str) {
        let output = &*self.output;
        let from_input = ["address(ctx, pulumi.ToOutputWithContext(ctx, i)).(", output, ")"].concat();
        self.conversions(code, "i", implementation, &from_input);
        self.conversions(code, "o", &pointee.output, &["address(ctx, o).(", output, ")"].concat());
        self.output_type(code);
        function(
            code,
            format_args!("(o {output}) Elem() {}", pointee.output),
            format_args!("pointee(o).({})", pointee.output),
        );
    }

    /// For a list or map: prints the type `name`, such as `FooArray`, with its input and its output.
    pub fn collection(&self, code: &mut Code, name: &str, wrapper: Wrapper, element_input: &str, element_output: &str) {
        self.input_interface(code, name);
        code.join(&["type ", name, " ", wrapper.prefix(), element_input, "\n"]);
        self.input_methods(code, name);
        self.output_type(code);
        let (method, key) = if wrapper == Wrapper::Map { ("MapIndex", "String") } else { ("Index", "Int") };
        function(
            code,
            format_args!("(o {}) {method}(at pulumi.{key}Input) {element_output}", self.output),
            format_args!("element(o, at).({element_output})"),
        );
    }

    /// Prints `ToFooOutput`, and `ToFooOutputWithContext`, which returns the expression `result`.
    fn conversions(&self, code: &mut Code, variable: &str, receiver: &str, result: &str) {
        let output = &self.output;
        function(
            code,
            format_args!("({variable} {receiver}) To{output}() {output}"),
            format_args!("{variable}.To{output}WithContext(context.Background())"),
        );
        function(
            code,
            format_args!("({variable} {receiver}) To{output}WithContext(ctx context.Context) {output}"),
            format_args!("{result}"),
        );
    }
}

/// Prints the method that tells Pulumi which `plain` type the type `receiver` stands for.
pub(super) fn element_type(code: &mut Code, receiver: &str, plain: &str) {
    function(
        code,
        format_args!("({receiver}) ElementType() reflect.Type"),
        format_args!("reflect.TypeOf((*{plain})(nil)).Elem()"),
    );
}

/// The calls by which a file's `init` function registers each input and output with Pulumi's runtime.
#[derive(Default)]
pub(super) struct Registrations {
    calls: Vec<String>,
}

impl Registrations {
    /// Registers a type whose input is implemented by `implementation`, which must be a struct, list or map.
    pub fn add(&mut self, types: &InputOutput, implementation: &str) {
        self.add_with_sample(types, &[implementation, "{}"].concat());
    }

    /// Registers a type. `sample` is an expression whose type implements the input.
    pub fn add_with_sample(&mut self, InputOutput { input, output, .. }: &InputOutput, sample: &str) {
        self.calls.push(["register((*", input, ")(nil), ", sample, ", ", output, "{})"].concat());
    }

    pub fn print(self, code: &mut Code) {
        if self.calls.is_empty() {
            return;
        }
        code.blank();
        code.block("func init() {", "}", |code| {
            for call in &self.calls {
                code.join(&[call]);
            }
        });
    }
}
