package com.pulumi.crds;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ResourceArgs;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * Installs the CRDs that this SDK was generated from.
 *
 * <p>Name it in the {@code dependsOn} of your resources, and the program works on a cluster that lacks the CRDs.
 */
public final class CrdSet extends ComponentResource {
    /**
     * Installs the CRDs, which stay in the cluster when Pulumi removes them.
     * @param name the component's name, unique in the stack
     */
    public CrdSet(String name) {
        this(name, null, false);
    }

    /**
     * Installs the CRDs, which stay in the cluster when Pulumi removes them.
     * @param name the component's name, unique in the stack
     * @param options how Pulumi treats the component
     */
    public CrdSet(String name, @Nullable ComponentResourceOptions options) {
        this(name, options, false);
    }

    /**
     * Installs the CRDs.
     * @param name the component's name, unique in the stack
     * @param options how Pulumi treats the component
     * @param allowDelete whether to delete each CRD when Pulumi removes it, and with it every object of its Kind in the
     *     whole cluster
     */
    public CrdSet(String name, @Nullable ComponentResourceOptions options, boolean allowDelete) {
        super("crdsmith:index:CrdSet", name, options);
        CustomResourceOptions crdOptions =
                CustomResourceOptions.builder().parent(this).retainOnDelete(!allowDelete).build();
        for (String list : CrdSetData.LISTS) {
            for (JsonElement item : JsonParser.parseString(list).getAsJsonArray()) {
                JsonObject crd = item.getAsJsonObject();
                String crdName = crd.getAsJsonObject("metadata").get("name").getAsString();
                new Crd(name + "-" + crdName, new CrdArgs(crd), crdOptions);
            }
        }
        registerOutputs(Map.of());
    }

    private static final class Crd extends KubernetesResource {
        private static final String TYPE = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition";

        Crd(String name, CrdArgs args, CustomResourceOptions options) {
            super(TYPE, name, args, options, List.of(), List.of());
        }
    }

    private static final class CrdArgs extends ResourceArgs {
        @Import(name = "apiVersion")
        private final Output<JsonElement> apiVersion;
        @Import(name = "kind")
        private final Output<JsonElement> kind;
        @Import(name = "metadata")
        private final Output<JsonElement> metadata;
        @Import(name = "spec")
        private final Output<JsonElement> spec;

        CrdArgs(JsonObject crd) {
            apiVersion = Output.of(crd.get("apiVersion"));
            kind = Output.of(crd.get("kind"));
            metadata = Output.of(crd.get("metadata"));
            spec = Output.of(crd.get("spec"));
        }
    }
}
