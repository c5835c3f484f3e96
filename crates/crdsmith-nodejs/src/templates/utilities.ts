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
}

type Properties = Record<string, unknown>;
type ResourceClass = new (name: string, args: undefined, opts: pulumi.CustomResourceOptions) => pulumi.Resource;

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

/** Lets Pulumi rebuild a resource from a reference. `names` gives the export that has each type's class. */
export function resourceModule(classes: object, names: Record<string, string>): pulumi.runtime.ResourceModule {
    return {
        version: versions.packageVersion,
        construct(name: string, type: string, urn: string): pulumi.Resource {
            const found = (classes as Properties)[names[type] ?? ""] as ResourceClass | undefined;
            if (!found) {
                throw new Error(`unknown resource type ${type}`);
            }
            return new found(name, undefined, { urn });
        },
    };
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
