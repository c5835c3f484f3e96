//! The classes of the JDK and of Pulumi that generated code mentions.

macro_rules! library_classes {
    ($($package:literal: $($class:ident)*;)*) => {
        /// A class of the JDK or of Pulumi.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum LibraryClass { $($($class,)*)* }

        impl LibraryClass {
            const ALL: &[Self] = &[$($(Self::$class,)*)*];

            /// The class with this simple name.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($(stringify!($class) => Some(Self::$class),)*)*
                    _ => None,
                }
            }

            /// For example `List`.
            pub fn simple_name(self) -> &'static str {
                match self { $($(Self::$class => stringify!($class),)*)* }
            }

            /// For example `java.util.List`.
            pub fn full_name(self) -> &'static str {
                match self { $($(Self::$class => concat!($package, ".", stringify!($class)),)*)* }
            }
        }
    };
}

library_classes! {
    "java.lang": Boolean Deprecated Double Integer Object SafeVarargs String SuppressWarnings;
    "com.pulumi.core": Either Output;
    "com.pulumi.core.annotations": CustomType EnumType Export Import ResourceType;
    "com.pulumi.exceptions": MissingRequiredPropertyException;
    "com.pulumi.kubernetes.meta.v1.inputs": ConditionArgs LabelSelectorArgs LabelSelectorPatchArgs
        ListMetaArgs ObjectMetaArgs ObjectMetaPatchArgs;
    "com.pulumi.kubernetes.meta.v1.outputs": Condition LabelSelector LabelSelectorPatch ListMeta
        ObjectMeta ObjectMetaPatch;
    "com.pulumi.resources": CustomResourceOptions ResourceArgs;
    "java.util": Collections List Map Optional;
    "javax.annotation": Nullable;
}

impl LibraryClass {
    /// Whether the class is in `java.lang`, which every file imports implicitly.
    pub fn is_in_java_lang(self) -> bool {
        self.full_name().starts_with("java.lang.")
    }
}

/// A set of library classes, with one bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct LibraryClassSet(u64);

impl LibraryClassSet {
    pub fn with(self, class: LibraryClass) -> Self {
        Self(self.0 | 1 << class as u32)
    }

    pub fn contains(self, class: LibraryClass) -> bool {
        self.0 & 1 << class as u32 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = LibraryClass> {
        LibraryClass::ALL.iter().copied().filter(move |&class| self.contains(class))
    }
}
