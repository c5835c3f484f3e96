//! Problems with the definitions of a package taken together.

codes! {
    /// The sources hold no CRD. Name files that hold a CustomResourceDefinition, or name a chart as `helm:CHART`.
    NO_DEFINITIONS = "no-definitions";
    /// The sources hold CRDs, but `include` and `exclude` leave none. Compare the globs with the output of
    /// `crdsmith list`.
    ALL_FILTERED_OUT = "all-filtered-out";
    /// Two sources define the same version of a Kind in different ways, and not only in descriptions or metadata. The
    /// message says at which property. Remove one of the two from the sources, or leave it out with `--ignore`.
    CONFLICTING_DEFINITIONS = "conflicting-definitions";
    /// Two modules would have had the same name or folder, so a module has a longer name. To choose the name
    /// yourself, pass `--module GROUP=NAME` or set the `module` key.
    MODULE_RENAMED = "module-renamed";
    /// You gave one module name to two groups that have the same version and Kind. Give each group its own name.
    MODULE_CONFLICT = "module-conflict";
    /// A Kind of an XRD, a ResourceGraphDefinition or a ConstraintTemplate has the same version and name as a Kind of
    /// another group in its module. To generate both, give one group another module with `--module GROUP=NAME`.
    DERIVED_KIND_LEFT_OUT = "derived-kind-left-out";
    /// A glob or a module name applies to no Kind, so it is probably misspelt. `crdsmith list` shows the Kinds.
    UNUSED_OPTION = "unused-option";
    /// A file changed between two reads in one run. Run again.
    SOURCE_CHANGED = "source-changed";
    /// `update` cannot report what changed, because the content of the old pin is no longer in the cache or at its
    /// source. Review the changes to the generated files instead.
    OLD_PIN_UNAVAILABLE = "old-pin-unavailable";
}
