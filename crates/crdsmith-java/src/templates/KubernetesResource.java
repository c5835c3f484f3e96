package com.pulumi.crds;

import com.pulumi.core.Alias;
import com.pulumi.core.Output;
import com.pulumi.kubernetes.Utilities;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ResourceArgs;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** What all resources of this SDK have in common. */
public abstract class KubernetesResource extends CustomResource {
    private static final String PROVIDER_VERSION = Utilities.getVersion();
    private static final Pattern MAJOR_AND_MINOR = Pattern.compile("v?(\\d{1,9})\\.(\\d{1,9})");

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

    /**
     * Refuses a provider before 4.16, which deletes the whole object when the Patch of a custom Kind is deleted.
     * @param options the program's options for a Patch
     * @return the same options
     */
    protected static @Nullable CustomResourceOptions requirePatchSupport(@Nullable CustomResourceOptions options) {
        if (isRead(options)) {
            return options;
        }
        refuseOldProvider(options == null ? PROVIDER_VERSION : options.getVersion().orElse(PROVIDER_VERSION));
        if (options != null && options.getProvider().isPresent()) {
            // A Provider has the version of its library, whatever this SDK asks for.
            refuseOldProvider(Utilities.getVersion());
        }
        return options;
    }

    private static void refuseOldProvider(String version) {
        Matcher numbers = MAJOR_AND_MINOR.matcher(version);
        if (!numbers.lookingAt()) {
            return;
        }
        int major = Integer.parseInt(numbers.group(1));
        int minor = Integer.parseInt(numbers.group(2));
        if (major < 4 || (major == 4 && minor < 16)) {
            throw new IllegalArgumentException("Kubernetes provider " + version + " deletes the whole object when this"
                    + " Patch is deleted. Use provider 4.16.0 or later, and deploy with it before removing a Patch.");
        }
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
