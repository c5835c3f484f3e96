import * as kubernetes from "@pulumi/kubernetes/utilities";
import * as pulumi from "@pulumi/pulumi";
import * as versions from "./versions";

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
export function getVersion(): string {
    return versions.providerVersion ?? kubernetes.getVersion();
}

/** The properties to register a resource with. An output is filled in only if its key is among them. */
export function inputs(definition: Definition, args: object | undefined, opts?: pulumi.CustomResourceOptions): pulumi.Inputs {
    const reading = Boolean(opts?.id);
    const given = ((reading ? undefined : args) ?? {}) as Properties;
    const missing = definition.required?.find((key) => given[key] === undefined);
    if (missing !== undefined && !reading && !opts?.urn) {
        throw new Error(`Missing required property '${missing}'`);
    }

    const properties: pulumi.Inputs = {};
    for (const key of definition.inputs.concat(definition.open ? Object.keys(given) : [])) {
        const inherited = key in Object.prototype && !Object.prototype.hasOwnProperty.call(given, key);
        const value = inherited ? undefined : given[key];
        if (isReserved(key)) {
            if (value !== undefined) {
                void pulumi.log.warn(`${definition.kind}: Pulumi cannot send the root property '${key}', so it is left out.`);
            }
        } else if (value !== undefined) {
            properties[key] = definition.secrets?.some((secret) => secret === key) ? pulumi.secret(value) : printable(value);
        } else if (!(key in pulumi.CustomResource.prototype)) {
            properties[key] = undefined;
        }
    }
    for (const key of definition.outputs ?? []) {
        properties[key] = undefined;
    }
    properties["apiVersion"] = reading ? undefined : definition.apiVersion;
    properties["kind"] = reading ? undefined : definition.kind;
    return properties;
}

/** The program's options, with the provider's version as a default, and the Kind's aliases and secrets added. */
export function options(definition: Definition, opts?: pulumi.CustomResourceOptions): pulumi.CustomResourceOptions {
    if (definition.customPatch && !opts?.id && !opts?.urn) {
        requirePatchSupport(definition, opts);
    }
    const added: pulumi.CustomResourceOptions = {};
    if (definition.aliases) {
        added.aliases = definition.aliases.map((type) => ({ type }));
    }
    if (definition.secrets) {
        added.additionalSecretOutputs = definition.secrets.slice();
    }
    return pulumi.mergeOptions(pulumi.mergeOptions({ version: getVersion() }, opts), added);
}

/** Makes an export load its module when it is first read. */
export function lazyLoad(target: object, name: string, load: () => Properties): void {
    Object.defineProperty(target, name, { enumerable: true, get: () => load()[name] });
}

/**
 * As `lazyLoad`, for the value of an `export const`. tsc compiles an export to a plain property, which can be made
 * lazy. esbuild (and so tsx) and swc compile it to a getter that cannot be replaced, so there the module loads at once.
 */
export function lazyExport<T>(target: object, name: string, load: () => Properties): T {
    if (!Object.getOwnPropertyDescriptor(target, name)?.writable) {
        return load()[name] as T;
    }
    // The compiled `export const` assigns this function's result to the property, and the setter ignores that.
    Object.defineProperty(target, name, { enumerable: true, get: () => load()[name], set: () => undefined });
    return undefined as unknown as T;
}

/** Refuses a provider before 4.16, which deletes the whole object when the Patch of a custom Kind is deleted. */
function requirePatchSupport(definition: Definition, opts?: pulumi.CustomResourceOptions): void {
    const provider = opts?.provider ?? opts?.parent?.getProvider(`kubernetes:${definition.apiVersion}:${definition.kind}Patch`);
    // Pulumi has no public way to ask a provider for its version.
    const ofProvider = (provider as { __version?: string } | undefined)?.__version;
    for (const version of [opts?.version || getVersion(), ofProvider ?? ""]) {
        const numbers = /^v?(\d+)\.(\d+)/.exec(version);
        const major = Number(numbers?.[1]);
        const minor = Number(numbers?.[2]);
        if (major < 4 || (major === 4 && minor < 16)) {
            throw new Error(
                `Kubernetes provider ${version} deletes the whole object when this Patch is deleted. ` +
                    "Use provider 4.16.0 or later, and deploy with it before removing a Patch.",
            );
        }
    }
}

/** Whether Pulumi strips a root property, or needs the resource's own member of that name. */
function isReserved(key: string): boolean {
    return key === "id" || key === "urn" || key === "hasOwnProperty" || key.slice(0, 2) === "__";
}

/** Pulumi turns each root value into a string, which throws if it has a key `toString`. A promise hides the key. */
function printable(value: unknown): unknown {
    const throws = (item: unknown): boolean =>
        Array.isArray(item) ? item.some(throws) : typeof item === "object" && item !== null && typeof item.toString !== "function";
    return throws(value) ? Promise.resolve(value) : value;
}
