import * as pulumi from "@pulumi/pulumi";
/** What a resource class knows of its Kind. */
export interface Definition {
    readonly apiVersion: string;
    readonly kind: string;
    /** The root properties that a program sets. */
    readonly inputs: readonly string[];
    /** The root properties that only the cluster sets. */
    readonly outputs?: readonly string[];
    readonly required?: readonly string[];
    readonly secrets?: readonly string[];
    /** The types that the resource may have had before. */
    readonly aliases?: readonly string[];
    /** Whether undeclared root properties are sent too. */
    readonly open?: boolean;
    /** Whether it is the Patch of a Kind that Kubernetes itself does not define. */
    readonly customPatch?: boolean;
}
type Properties = Record<string, unknown>;
/** The version of the Kubernetes provider that resources ask for. */
export declare function getVersion(): string;
/** The properties to register a resource with. An output is filled in only if its key is among them. */
export declare function inputs(definition: Definition, args: object | undefined, opts?: pulumi.CustomResourceOptions): pulumi.Inputs;
/** The program's options, with the provider's version as a default, and the Kind's aliases and secrets added. */
export declare function options(definition: Definition, opts?: pulumi.CustomResourceOptions): pulumi.CustomResourceOptions;
/** Makes an export load its module when it is first read. */
export declare function lazyLoad(target: object, name: string, load: () => Properties): void;
/**
 * As `lazyLoad`, for the value of an `export const`. tsc compiles an export to a plain property, which can be made
 * lazy. esbuild (and so tsx) and swc compile it to a getter that cannot be replaced, so there the module loads at once.
 */
export declare function lazyExport<T>(target: object, name: string, load: () => Properties): T;
export {};
