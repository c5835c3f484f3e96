//! A value with the type that its place in an SDK gives it.

use crdsmith_emit::{EnumSymbols, ObjectSymbols};
use crdsmith_model::Literal;

use crate::official::OfficialType;
use crate::path::Path;

/// One node of an object.
#[derive(Clone, Debug)]
pub struct Value<'a> {
    /// The type that the SDK declares for it.
    pub shape: Shape<'a>,
    /// Its content.
    pub data: Data<'a>,
    /// Whether the program must mark it secret. Only a root field can be.
    pub is_secret: bool,
    pub(crate) path: Path,
}

/// The content of a [`Value`].
#[derive(Clone, Debug)]
pub enum Data<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// Any other number. Its `Debug` form, such as `0.5` or `1e21`, is a literal in all five languages.
    Float(f64),
    /// A string.
    Text(String),
    /// A list.
    List(Vec<Value<'a>>),
    /// An object or a map, in the manifest's order.
    Entries(Vec<Entry<'a>>),
}

/// A key and its value.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// The key that the SDK sends.
    pub key: String,
    /// The value.
    pub value: Value<'a>,
}

/// The type of a [`Value`].
#[derive(Clone, Debug)]
pub enum Shape<'a> {
    /// Any JSON value. All that is inside such a value has this shape too.
    Any,
    /// A boolean.
    Boolean,
    /// A whole number.
    Integer {
        /// Whether C# and Java hold it in a double, and not in 32 bits.
        is_wide: bool,
    },
    /// Any number.
    Number,
    /// A string.
    String,
    /// An integer or a string.
    IntOrString {
        /// As for [`Shape::Integer`].
        is_wide: bool,
    },
    /// An enum that has named constants in this language.
    Enum(&'a EnumSymbols),
    /// An object with a class. Only at the root can it have keys that the class lacks.
    Object(Class<'a>),
    /// A nested object that preserves unknown fields, and so is either its class or a free-form map.
    Open(&'a ObjectSymbols),
    /// A list.
    List(Box<Shape<'a>>),
    /// A map with string keys.
    Map(Box<Shape<'a>>),
}

/// The class of an object's arguments.
#[derive(Clone, Copy, Debug)]
pub enum Class<'a> {
    /// A class of a generated SDK.
    Generated(&'a ObjectSymbols),
    /// A class of the official Kubernetes SDK. Each language spells its names by rule.
    Official(&'static OfficialType),
}

impl<'a> Value<'a> {
    /// The entries of an object or a map. Any other value has none.
    pub fn entries(&self) -> &[Entry<'a>] {
        if let Data::Entries(entries) = &self.data { entries } else { &[] }
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Self] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    /// The values directly inside this value.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.entries().iter().map(|entry| &entry.value))
    }

    /// Whether all that is inside is a scalar, so that the value reads well on one line.
    pub fn is_flat(&self) -> bool {
        self.children().all(|child| !matches!(child.data, Data::List(_) | Data::Entries(_)))
    }

    /// How many values this is, with all that is inside it.
    pub fn size(&self) -> usize {
        1 + self.children().map(Self::size).sum::<usize>()
    }

    /// Whether this is the object itself, and not a part of it.
    pub fn is_root(&self) -> bool {
        self.path.is_root()
    }

    /// Whether `class` has a member for each key.
    pub fn fits_class(&self, class: &ObjectSymbols) -> bool {
        self.entries().iter().all(|entry| class.member(&entry.key).is_some())
    }

    /// The name of the enum's constant for this value.
    pub fn constant<'e>(&self, enumeration: &'e EnumSymbols) -> Option<&'e str> {
        let found = enumeration.constants.iter().find(|(literal, _)| self.data.equals(literal));
        found.map(|(_, name)| name.as_str())
    }

    /// The same content as a free-form value.
    pub fn untyped(&self) -> Self {
        let mut copy = self.clone();
        copy.erase_types();
        copy
    }

    pub(crate) fn erase_types(&mut self) {
        self.shape = Shape::Any;
        match &mut self.data {
            Data::List(items) => items.iter_mut().for_each(Self::erase_types),
            Data::Entries(entries) => entries.iter_mut().for_each(|entry| entry.value.erase_types()),
            _ => {}
        }
    }
}

impl Data<'_> {
    pub(crate) fn equals(&self, literal: &Literal) -> bool {
        match (self, literal) {
            (Self::Boolean(value), Literal::Boolean(allowed)) => value == allowed,
            (Self::Integer(value), Literal::Number(digits)) => digits.parse() == Ok(*value as f64),
            (Self::Float(value), Literal::Number(digits)) => digits.parse() == Ok(*value),
            (Self::Text(value), Literal::Text(allowed)) => **value == **allowed,
            _ => false,
        }
    }
}
