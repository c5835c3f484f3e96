//! What a back end prints, and the interface that it does so through.

use crdsmith_emit::ResourceSymbols;

use crate::adapt::Obstacle;
use crate::crd_set::CrdSet;
use crate::names::{self, Case, Identifiers};
use crate::official::OfficialType;
use crate::sdk::Sdk;
use crate::value::{Entry, Value};

/// A language's part in a conversion.
pub struct Printer {
    /// The language's name in messages.
    pub title: &'static str,
    /// Whether Pulumi's runtime for this language would drop the entry. The second argument says if it is a root field.
    pub cannot_send: fn(&Entry<'_>, bool) -> bool,
    /// Why a value cannot be written with its type, if it cannot. The whole object is then written without types.
    pub obstacle: fn(&Value<'_>) -> Option<Obstacle>,
    /// Writes the program.
    pub print: fn(&Program<'_>) -> String,
}

/// A Pulumi program.
pub struct Program<'a> {
    /// The components that install CRDs, which come first.
    pub crd_sets: Vec<CrdSet<'a>>,
    /// The resources. Each comes after those that it depends on.
    pub declarations: Vec<Declaration<'a>>,
    /// The program's path with `/` between its parts, if it has a path.
    pub file: Option<&'a str>,
}

/// One resource.
pub struct Declaration<'a> {
    /// The Pulumi resource's name, which no other declaration has.
    pub name: String,
    /// The object's `apiVersion`.
    pub api_version: String,
    /// The object's `kind`.
    pub kind: String,
    /// The class that creates the resource.
    pub class: ResourceClass<'a>,
    /// The root fields other than `apiVersion` and `kind`.
    pub body: Value<'a>,
    /// The ID of the live object to adopt.
    pub import_id: Option<String>,
    /// The positions, among [`Program::variables`], of the resources that must exist first.
    pub depends_on: Vec<usize>,
    /// Whether the class is marked as deprecated, which makes some compilers warn.
    pub is_deprecated: bool,
}

/// The class that creates a resource.
#[derive(Clone, Copy)]
pub enum ResourceClass<'a> {
    /// A class of a generated SDK.
    Generated(&'a Sdk<'a>, &'a ResourceSymbols),
    /// A class of the official Kubernetes SDK.
    Official(&'static OfficialType),
    /// The official SDK's form for any Kind. Only `metadata` has a type.
    Untyped,
}

impl Program<'_> {
    /// Claims a variable for each declaration, and then one for each of [`Self::crd_sets`]. None is a keyword, since a
    /// declaration's variable has at least two words.
    pub fn variables(&self, identifiers: &mut Identifiers, case: Case) -> Vec<String> {
        let wish = |declaration: &Declaration<'_>| case.join(&names::of_variable(&declaration.name, &declaration.kind));
        let wishes = self.declarations.iter().map(wish).chain(self.crd_sets.iter().map(|_| "crds".to_owned()));
        wishes.map(|wish| identifiers.claim(&wish)).collect()
    }

    /// How many values all declarations have together.
    pub fn size(&self) -> usize {
        self.declarations.iter().map(|declaration| declaration.body.size()).sum()
    }

    /// Whether any object is untyped and [in the core group](Declaration::is_in_core_group).
    pub fn has_untyped_core_object(&self) -> bool {
        self.declarations.iter().any(|it| matches!(it.class, ResourceClass::Untyped) && it.is_in_core_group())
    }

    /// Each component with its variable, which is taken from the result of [`Self::variables`].
    pub fn crd_sets_with<'p>(&'p self, variables: &'p [String]) -> impl Iterator<Item = (&'p CrdSet<'p>, &'p String)> {
        self.crd_sets.iter().zip(variables.iter().skip(self.declarations.len()))
    }
}

impl<'a> Declaration<'a> {
    /// The Pulumi type, such as `kubernetes:apps/v1:Deployment` or `kubernetes:core/v1:Pod`.
    pub fn token(&self) -> String {
        let core_group = if self.is_in_core_group() { "core/" } else { "" };
        format!("kubernetes:{core_group}{}:{}", self.api_version, self.kind)
    }

    /// Whether `apiVersion` names no group. The official SDKs' class for any Kind cannot serve such an object: the class
    /// makes a type such as `kubernetes:v1:Pod`, which the provider refuses.
    pub fn is_in_core_group(&self) -> bool {
        !self.api_version.contains('/')
    }

    /// The variables of the resources that this resource depends on.
    pub fn dependencies(&self, variables: &[String]) -> Vec<String> {
        self.depends_on.iter().map(|&position| variables[position].clone()).collect()
    }

    /// `metadata` if the object has it, and the other root fields.
    pub fn metadata_and_other_fields(&self) -> (Option<&Entry<'a>>, Vec<&Entry<'a>>) {
        let (mut metadata, others): (Vec<_>, _) = self.body.entries().iter().partition(|entry| entry.key == "metadata");
        (metadata.pop(), others)
    }
}
