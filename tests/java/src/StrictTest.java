import static com.pulumi.test.PulumiTest.extractValue;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.acme.crds.shop.v1.Order;
import com.acme.crds.shop.v1.OrderArgs;
import com.acme.kubernetes.shop.v1.enums.OrderSpecPriority;
import com.acme.kubernetes.shop.v1.enums.OrderSpecSpeed;
import com.acme.kubernetes.shop.v1.enums.OrderSpecWrapping;
import com.acme.kubernetes.shop.v1.enums.OrderStatusPhase;
import com.acme.kubernetes.shop.v1.inputs.OrderSpecArgs;
import com.acme.kubernetes.shop.v1.inputs.OrderSpecCarrierArgs;
import com.acme.kubernetes.shop.v1.inputs.OrderSpecPatchArgs;
import com.pulumi.core.Either;
import com.pulumi.core.Output;
import com.pulumi.exceptions.MissingRequiredPropertyException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An SDK of fixtures/orders.crd.yaml, made with --strict. */
class StrictTest {
    private static OrderSpecArgs.Builder spec() {
        return OrderSpecArgs.builder().item("kite").speed(OrderSpecSpeed.Express);
    }

    private static Order order(Cluster cluster, OrderSpecArgs.Builder spec) {
        return cluster.run(context -> new Order("o", OrderArgs.builder().spec(spec.build()).build()));
    }

    @Test
    void aMissingRequiredPropertyIsRefusedExceptInAPatch() {
        var refusal = assertThrows(MissingRequiredPropertyException.class, OrderSpecArgs.builder().item("a")::build);
        assertTrue(refusal.getMessage().contains("speed"), refusal.getMessage());
        assertEquals(Optional.empty(), OrderSpecPatchArgs.builder().build().speed());

        var cluster = new Cluster();
        cluster.attempt(context -> new Order("o"));
        assertFalse(cluster.result.exceptions().isEmpty());
        assertNull(cluster.request);
    }

    @Test
    void readingNeedsNoProperty() {
        var cluster = new Cluster(Map.of("spec", Map.of("item", "kite")));
        var order = cluster.run(context -> Order.get("o", Output.of("default/old"), null));
        assertEquals("kite", extractValue(order.spec()).item());
    }

    @Test
    void theCompilerRefusesWhatIsNoValueOfAnEnum(@TempDir Path folder) throws IOException {
        var call = OrderSpecArgs.class.getName() + ".builder().speed(\"slow\")";
        var source = Files.writeString(folder.resolve("Wrong.java"), "class Wrong { Object o = " + call + "; }");
        var errors = new ByteArrayOutputStream();
        ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source.toString());
        assertTrue(errors.toString().contains("no suitable method found for speed(String)"), errors.toString());
    }

    @Test
    void enumsAndWideIntegersTravel() {
        var cluster = new Cluster();
        var order = order(cluster, spec().priority(OrderSpecPriority.Value2).cents(9_007_199_254_740_991L)
                .limit(1L << 33).wrapping(OrderSpecWrapping.Empty, OrderSpecWrapping.Paper_));
        assertEquals(Map.of("item", "kite", "speed", "express", "priority", 2d, "cents", 9_007_199_254_740_991d,
                "limit", 0x1p33, "wrapping", List.of("", "paper")), cluster.request.inputs.get("spec"));
        var spec = extractValue(order.spec());
        assertEquals(Optional.of(OrderSpecSpeed.Express), OrderSpecSpeed.of(spec.speed()));
        assertEquals(Optional.of(9_007_199_254_740_991d), spec.cents());
        assertEquals(Optional.of(Either.ofLeft(0x1p33)), spec.limit());
    }

    @Test
    void anOpenObjectIsAClassOrAMap() {
        var typed = spec().carrier(OrderSpecCarrierArgs.builder().name("post").build());
        assertEquals(Map.of("name", "post"), extractValue(order(new Cluster(), typed).spec()).carrier());
        var map = Map.of("name", "post", "undeclared", "kept");
        assertEquals(map, extractValue(order(new Cluster(), spec().carrier(map)).spec()).carrier());
    }

    @Test
    void anOutputMayBreakTheSchema() {
        var order = order(new Cluster(Map.of("status", Map.of("history", List.of("Lost")))), spec());
        var status = extractValue(order.status()).orElseThrow();
        assertNull(status.phase());
        assertEquals(List.of("Lost"), status.history());
        assertEquals(Optional.empty(), OrderStatusPhase.of("Lost"));
    }
}
