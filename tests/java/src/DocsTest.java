import static com.pulumi.test.PulumiTest.extractValue;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.pulumi.core.Output;
import com.pulumi.crds.opaque.example.com_v1.BlobArgs;
import com.pulumi.kubernetes.meta.v1.inputs.ObjectMetaArgs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs the classes of docs/java.md. */
class DocsTest {
    @Test
    void theProgramDeclaresAWidget() {
        var cluster = new Cluster(Map.of("status", Map.of("serialNumber", "W-1")));
        cluster.run(context -> {
            App.stack(context);
            return null;
        });
        assertEquals(Map.of("size", 3.0, "port", "http", "parts", List.of(Map.of("partNumber", "A7", "count", 2.0))),
                cluster.request.inputs.get("spec"));
        assertEquals("W-1", extractValue(cluster.result.output("serialNumber")));
    }

    @Test
    void subclassesCarryAnUndeclaredRootKey() {
        var cluster = new Cluster();
        var data = Map.of("key", "value");
        var blob = cluster.run(context -> {
            var metadata = ObjectMetaArgs.builder().name("with-other-fields").namespace("default").build();
            return new DataBlob("b", BlobArgs.builder().metadata(metadata).build(), Output.of(data));
        });
        assertEquals(Map.of("apiVersion", "opaque.example.com/v1", "kind", "Blob", "data", data,
                "metadata", Map.of("name", "with-other-fields", "namespace", "default")), cluster.request.inputs);
        assertEquals(data, extractValue(blob.data));
    }
}
