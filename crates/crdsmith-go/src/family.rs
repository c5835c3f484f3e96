//! Prints what Pulumi asks of every type: an input interface, a literal that satisfies it, and an output.

use crdsmith_emit::Code;

use crate::members::Member;
use crate::spelling::{Layer, Spelling};
use crate::syntax::{self, function};

/// The input and output of one plain type.
pub(crate) struct Family {
    pub plain: String,
    pub input: String,
    pub output: String,
}

/// The arguments of each call of `register` that a file needs.
#[derive(Default)]
pub(crate) struct Registrations(Vec<String>);

impl Registrations {
    /// `literal` is the family's usual input type, which has composite literals.
    pub fn add(&mut self, family: &Family, literal: [&str; 2]) {
        self.add_value(family, &[literal[0], literal[1], "{}"].concat());
    }

    /// `value` is one of the family's usual input type.
    pub fn add_value(&mut self, Family { input, output, .. }: &Family, value: &str) {
        self.0.push(["(*", input, ")(nil), ", value, ", ", output, "{}"].concat());
    }

    pub fn print(self, code: &mut Code) {
        if !self.0.is_empty() {
            code.blank();
            code.block("func init() {", "}", |code| self.0.iter().for_each(|it| code.join(&["register(", it, ")"])));
        }
    }
}

impl Family {
    pub fn new(plain: String, stem: &str) -> Self {
        Self { plain, input: [stem, "Input"].concat(), output: [stem, "Output"].concat() }
    }

    /// The interface. `literal` is the type that a program writes for it.
    pub fn input(&self, code: &mut Code, literal: &str) {
        let Self { input, output, .. } = self;
        code.join(&["// ", input, " accepts ", literal, " and outputs."]);
        code.block(format_args!("type {input} interface {{"), "}", |code| {
            code.join(&["pulumi.Input"]);
            code.join(&["To", output, "() ", output]);
            code.join(&["To", output, "WithContext(context.Context) ", output]);
        });
        code.blank();
    }

    /// The methods by which `receiver` satisfies the interface.
    pub fn literal(&self, code: &mut Code, receiver: &str) {
        element_type(code, receiver, &self.plain);
        let output = &self.output;
        self.conversions(code, "i", receiver, &["pulumi.ToOutputWithContext(ctx, i).(", output, ")"].concat());
    }

    /// The output, without its accessors.
    pub fn output(&self, code: &mut Code) {
        let output = &*self.output;
        code.join(&["type ", output, " struct{ *pulumi.OutputState }\n"]);
        element_type(code, output, &self.plain);
        self.conversions(code, "o", output, "o");
    }

    /// `To…Output` and `To…OutputWithContext`, which returns `result`.
    pub fn conversions(&self, code: &mut Code, name: &str, receiver: &str, result: &str) {
        let output = &self.output;
        function(
            code,
            format_args!("({name} {receiver}) To{output}() {output}"),
            format_args!("{name}.To{output}WithContext(context.Background())"),
        );
        function(
            code,
            format_args!("({name} {receiver}) To{output}WithContext(ctx context.Context) {output}"),
            format_args!("{result}"),
        );
    }

    /// The output's method that reads a member.
    pub fn accessor(&self, code: &mut Code, member: &Member<'_>, of_pointer: bool, ty: &Spelling) {
        let [stem, suffix] = ty.output();
        syntax::doc(code, syntax::summary(member.field.doc.description));
        function(
            code,
            format_args!("(o {}) {}() {stem}{suffix}", self.output, member.accessor(of_pointer)),
            format_args!("field(o, \"{}\").({stem}{suffix})", member.name),
        );
    }

    /// The output of a pointer to `value`, and the methods by which that family's `literal` and output become one.
    pub fn pointer(&self, code: &mut Code, value: &Self, literal: &str) {
        let output = &*self.output;
        self.conversions(
            code,
            "i",
            literal,
            &["address(ctx, pulumi.ToOutputWithContext(ctx, i)).(", output, ")"].concat(),
        );
        self.conversions(code, "o", &value.output, &["address(ctx, o).(", output, ")"].concat());
        self.output(code);
        function(
            code,
            format_args!("(o {output}) Elem() {}", value.output),
            format_args!("pointee(o).({})", value.output),
        );
    }

    /// All of a list or map called `name`, whose elements have this input and output.
    pub fn collection(&self, code: &mut Code, name: &str, layer: Layer, input: &str, output: &str) {
        self.input(code, name);
        code.join(&["type ", name, " ", layer.prefix(), input, "\n"]);
        self.literal(code, name);
        self.output(code);
        let (method, key) = if layer == Layer::Map { ("MapIndex", "String") } else { ("Index", "Int") };
        function(
            code,
            format_args!("(o {}) {method}(at pulumi.{key}Input) {output}", self.output),
            format_args!("element(o, at).({output})"),
        );
    }
}

pub(crate) fn element_type(code: &mut Code, receiver: &str, plain: &str) {
    function(
        code,
        format_args!("({receiver}) ElementType() reflect.Type"),
        format_args!("reflect.TypeOf((*{plain})(nil)).Elem()"),
    );
}
