import static com.pulumi.test.PulumiTest.extractValue;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.pulumi.core.Alias;
import com.pulumi.core.Output;
import com.pulumi.core.internal.Internal;
import com.pulumi.crds.con_.example.com_aux.Secret;
import com.pulumi.crds.con_.example.com_aux.SecretArgs;
import com.pulumi.crds.factory.example.com_v1.Widget;
import com.pulumi.crds.factory.example.com_v1.WidgetArgs;
import com.pulumi.crds.factory.example.com_v1.WidgetList;
import com.pulumi.crds.factory.example.com_v1.WidgetListArgs;
import com.pulumi.crds.factory.example.com_v1.WidgetPatch;
import com.pulumi.crds.factory.example.com_v1.WidgetPatchArgs;
import com.pulumi.exceptions.MissingRequiredPropertyException;
import com.pulumi.kubernetes.factory.example.com_v1.inputs.WidgetSpecArgs;
import com.pulumi.kubernetes.factory.example.com_v1.inputs.WidgetSpecPatchArgs;
import com.pulumi.kubernetes.meta.v1.inputs.ObjectMetaPatchArgs;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.shortnames.apps.v1.CloneSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What resources send, and with which options. */
class ResourcesTest {
    private static final String API = "factory.example.com/v1";
    private final Cluster cluster = new Cluster();

    @Test
    void suppliesApiVersionAndKindWhateverTheProgramSays() {
        var expected = Map.of("apiVersion", API, "kind", "Widget");
        cluster.run(context -> new Widget("w"));
        assertEquals(expected, cluster.request.inputs);
        cluster.run(context -> new Widget("w", WidgetArgs.builder().apiVersion("v9").kind(Output.of("X")).build()));
        assertEquals(expected, cluster.request.inputs);
        assertEquals("kubernetes:" + API + ":Widget", cluster.request.type);
    }

    @Test
    void sendsNoDefaultAndNoNull() {
        cluster.run(context -> {
            var spec = WidgetSpecArgs.builder().size(Output.of(2)).port(80).colour("blue").colour((String) null);
            return new Widget("w", WidgetArgs.builder().spec(spec.build()).build());
        });
        assertEquals(Map.of("size", 2.0, "port", 80.0), cluster.request.inputs.get("spec"));
    }

    @Test
    void aBuilderChangesNeitherItsDefaultsNorWhatItBuilt() {
        var builder = WidgetSpecArgs.builder().size(1);
        var first = builder.build();
        builder.size(2);
        var second = WidgetSpecArgs.builder(first).colour("red").build();
        assertEquals(1, extractValue(first.size().orElseThrow()));
        assertEquals(Optional.empty(), first.colour());
        assertEquals(1, extractValue(second.size().orElseThrow()));
    }

    @Test
    void aPatchHasItsOwnTokenAndTheKindsKind() {
        var patch = cluster.run(context -> new WidgetPatch("w", WidgetPatchArgs.builder()
                .metadata(ObjectMetaPatchArgs.builder().name("old").build())
                .spec(WidgetSpecPatchArgs.builder().size(4).build())
                .build(), CustomResourceOptions.builder().version("4.16.0").build()));
        assertEquals("kubernetes:" + API + ":WidgetPatch", cluster.request.type);
        assertEquals("Widget", cluster.request.inputs.get("kind"));
        assertEquals(Optional.of("old"), extractValue(patch.metadata()).orElseThrow().name());
        assertEquals(Optional.of(4), extractValue(patch.spec()).orElseThrow().size());
    }

    @Test
    void aPatchRefusesAProviderThatWouldDeleteTheWholeObject() {
        var installed = assertThrows(IllegalArgumentException.class, () -> new WidgetPatch("w"));
        assertTrue(installed.getMessage().contains("4.0.0 deletes the whole object"));
        for (String version : List.of("3.30.2", "4.9.0", "v4.15.0")) {
            var options = CustomResourceOptions.builder().version(version).build();
            var refusal = assertThrows(IllegalArgumentException.class, () -> new WidgetPatch("w", null, options));
            assertTrue(refusal.getMessage().contains(version + " deletes the whole object"));
        }
        assertEquals(Optional.of("4.100.0"),
                options(given -> new WidgetPatch("w", null, given.version("4.100.0").build())).getVersion());
    }

    @Test
    @SuppressWarnings("deprecation")
    void statusIsSentWithoutASubresource() {
        var status = com.pulumi.kubernetes.factory.example.com_v1beta1.inputs.WidgetStatusArgs.builder().ready(true);
        var args = com.pulumi.crds.factory.example.com_v1beta1.WidgetArgs.builder().status(status.build()).build();
        var widget = cluster.run(context -> new com.pulumi.crds.factory.example.com_v1beta1.Widget("w", args));
        assertEquals(Map.of("ready", true), cluster.request.inputs.get("status"));
        assertEquals(Optional.of(true), extractValue(widget.status()).orElseThrow().ready());
    }

    @Test
    @SuppressWarnings("deprecation")
    void whatCannotWorkIsDeprecated() throws NoSuchMethodException {
        Class<?>[] parameters = {String.class, Output.class, CustomResourceOptions.class};
        assertTrue(WidgetList.class.isAnnotationPresent(Deprecated.class));
        assertTrue(WidgetPatch.class.getMethod("get", parameters).isAnnotationPresent(Deprecated.class));
        assertNull(WidgetPatch.class.getAnnotation(Deprecated.class));
        assertNull(Widget.class.getMethod("get", parameters).getAnnotation(Deprecated.class));
    }

    @Test
    @SuppressWarnings("deprecation")
    void aListNeedsItsItems() {
        assertThrows(MissingRequiredPropertyException.class, () -> WidgetListArgs.builder().build());
        var item = com.pulumi.kubernetes.factory.example.com_v1.inputs.WidgetArgs.Empty;
        var list = cluster.run(context -> new WidgetList("w", WidgetListArgs.builder().items(item).build()));
        assertEquals("WidgetList", extractValue(list.kind()));
        assertEquals(Optional.of("Widget"), extractValue(list.items()).get(0).kind());
    }

    @Test
    void getReadsByIdAndSendsNothing() {
        var existing = new Cluster(Map.of("spec", Map.of("size", 7)));
        var widget = existing.run(context -> Widget.get("w", Output.of("default/w"), null));
        assertEquals("default/w", existing.request.id);
        assertEquals(Map.of(), existing.request.inputs);
        assertEquals(Optional.of(7), extractValue(widget.spec()).size());
        assertNull(CustomResourceOptions.Empty.getId().orElse(null));
    }

    @Test
    void aliasesOtherVersionsBesideTheProgramsOwn() {
        var own = Alias.builder().type("a:b:C").build();
        var aliases = options(given -> new Widget("w", null, given.aliases(own).build())).getAliases();
        assertEquals(List.of("kubernetes:factory.example.com/v1beta1:Widget", "a:b:C"),
                aliases.stream().map(alias -> extractValue(extractValue(alias).getType().orElseThrow())).toList());
    }

    @Test
    void asksForTheInstalledProviderUnlessTheSdkOrTheProgramPinsOne() {
        assertEquals(Optional.of("4.0.0"), options(given -> new Widget("w", null, given.build())).getVersion());
        assertEquals(Optional.of("4.23.0"), options(given -> new CloneSet("c", null, given.build())).getVersion());
        assertEquals(Optional.of("4.1.0"),
                options(given -> new CloneSet("c", null, given.version("4.1.0").build())).getVersion());
    }

    @Test
    void theDataOfASecretIsSecret() {
        var args = SecretArgs.builder().data(Map.of("key", "value")).build();
        assertTrue(Internal.of(args.data().orElseThrow()).isSecret().join());
        assertEquals(List.of("data", "stringData"),
                options(given -> new Secret("s", args, given.build())).getAdditionalSecretOutputs());
    }

    @Test
    void aDeprecatedVersionIsMarked() throws ClassNotFoundException {
        var old = Class.forName("com.pulumi.crds.factory.example.com_v1beta1.Widget");
        assertTrue(old.isAnnotationPresent(Deprecated.class));
        assertNull(Widget.class.getAnnotation(Deprecated.class));
    }

    /** The options that reach the runtime, which mocks do not show. */
    private CustomResourceOptions options(Function<CustomResourceOptions.Builder, ?> program) {
        var seen = new ArrayList<CustomResourceOptions>();
        cluster.run(context -> program.apply(CustomResourceOptions.builder().resourceTransformations(args -> {
            seen.add((CustomResourceOptions) args.options());
            return Optional.empty();
        })));
        return seen.get(0);
    }
}
