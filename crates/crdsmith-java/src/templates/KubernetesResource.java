package com.pulumi.crds;

import com.pulumi.core.Alias;
import com.pulumi.core.Output;
import com.pulumi.kubernetes.Utilities;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ResourceArgs;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/** What all resources of this SDK have in common. */
public abstract class KubernetesResource extends CustomResource {
    private static final String PROVIDER_VERSION = Utilities.getVersion();

    /**
     * Declares a resource of the Kubernetes provider.
     * @param type its Pulumi type
     * @param name its name, unique in the stack
     * @param args its properties
     * @param options how Pulumi treats it
     * @param aliases the types that it may have had before
     * @param secrets the root properties whose values are secret
     */
    protected KubernetesResource(String type, String name, ResourceArgs args, @Nullable CustomResourceOptions options,
            List<String> aliases, List<String> secrets) {
        super(type, name, isRead(options) ? ResourceArgs.Empty : args, complete(options, aliases, secrets));
    }

    /**
     * Makes a resource read an object that exists.
     * @param options the program's options
     * @param id the object's ID
     * @return a copy of the options, with the ID
     */
    protected static CustomResourceOptions withId(@Nullable CustomResourceOptions options, Output<String> id) {
        return CustomResourceOptions.merge(CustomResourceOptions.builder().build(), options, id);
    }

    private static boolean isRead(@Nullable CustomResourceOptions options) {
        return options != null && (options.getId().isPresent() || options.getUrn().isPresent());
    }

    /** The program's own version wins; its aliases and secrets are added to. */
    private static CustomResourceOptions complete(@Nullable CustomResourceOptions options, List<String> types,
            List<String> secrets) {
        List<Output<Alias>> aliases = new ArrayList<>();
        for (String type : types) {
            aliases.add(Output.of(Alias.builder().type(type).build()));
        }
        CustomResourceOptions defaults = CustomResourceOptions.builder()
                .version(PROVIDER_VERSION)
                .aliases(aliases)
                .additionalSecretOutputs(secrets)
                .build();
        return CustomResourceOptions.merge(defaults, options);
    }
}
