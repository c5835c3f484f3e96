import static com.pulumi.test.PulumiTest.extractValue;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.pulumi.core.Either;
import com.pulumi.crds.factory.example.com_v1.Widget;
import com.pulumi.kubernetes.factory.example.com_v1.outputs.WidgetSpec;
import com.pulumi.shortnames.edges.v1.Output;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What programs read from objects that are not as their schema says. */
class OutputsTest {
    private static Widget widget(Map<String, ?> state) {
        return new Cluster(state).run(context -> new Widget("w"));
    }

    @Test
    void aMissingKeyIsEmpty() {
        var spec = extractValue(widget(Map.of("spec", Map.of())).spec());
        assertEquals(Optional.empty(), spec.size());
        assertEquals(Optional.empty(), spec.secretRef());
        assertEquals(List.of(), spec.parts());
        assertEquals(Map.of(), spec.labels());
    }

    @Test
    void aMissingRootKeyIsEmptyOrNull() {
        var widget = widget(Map.of());
        assertEquals(Optional.empty(), extractValue(widget.status()));
        assertNull(extractValue(widget.spec()));
    }

    @Test
    void aKeyThatTheSchemaLacksIsIgnoredAtAnyDepth() {
        var widget = widget(Map.of(
                "novel", 1,
                "metadata", Map.of("name", "w", "novel", 2),
                "spec", Map.of("novel", List.of(3), "parts", List.of(Map.of("count", 4, "novel", Map.of()))),
                "status", Map.of("ready", true, "novel", "5")));
        assertEquals(Optional.of("w"), extractValue(widget.metadata()).name());
        assertEquals(Optional.of(4), extractValue(widget.spec()).parts().get(0).count());
        assertEquals(Optional.of(true), extractValue(widget.status()).orElseThrow().ready());
    }

    @Test
    void aRootPropertyKeepsItsNestedContainers() {
        var cluster = new Cluster(Map.of("tags", Map.of("ports", List.of(80, "http"))));
        assertEquals(Map.of("ports", List.of(Either.ofLeft(80), Either.ofRight("http"))),
                extractValue(cluster.run(context -> new Output("o")).tags()));
    }

    @Test
    void theRuntimeRefusesNullInAListOfAnything() {
        var cluster = new Cluster(Map.of("spec", Map.of("anything", Arrays.asList("a", null))));
        cluster.attempt(context -> new Output("o"));
        assertTrue(cluster.result.exceptions().toString().contains("Error converting"));
    }

    @Test
    void testsCanBuildOutputs() {
        var spec = WidgetSpec.builder(WidgetSpec.builder().size(1).build()).colour("red").build();
        assertEquals(List.of(1, "red"), List.of(spec.size().orElseThrow(), spec.colour().orElseThrow()));
    }
}
