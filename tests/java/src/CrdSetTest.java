import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import com.pulumi.installed.CrdSet;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The component that --with-crds adds to an SDK of fixtures/installed.json. */
class CrdSetTest {
    private static final String CRD = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition";

    @Test
    void eachCrdIsSentWholeBeforeTheObjectOfAConvertedProgram() throws IOException {
        var cluster = new Cluster();
        cluster.run(context -> {
            Converted.stack(context);
            return null;
        });
        assertEquals("saw", cluster.request.name);
        var sent = cluster.requests.stream().filter(request -> request.type.equals(CRD))
                .sorted(Comparator.comparing(request -> request.name)).map(request -> request.inputs).toArray();
        var list = JsonParser.parseString(Files.readString(Path.of("fixtures/installed.json"))).getAsJsonObject();
        assertEquals(list.get("items"), new Gson().toJsonTree(sent));
    }

    @Test
    void theCrdsAreRetainedUnlessDeletingIsAllowed() {
        assertEquals(List.of(true, true), retained(false));
        assertEquals(List.of(false, false), retained(true));
    }

    @Test
    void aCrdMayBeLongerThanAStringConstant() {
        var crd = JsonParser.parseString(id.acme.crds.limits.CrdData.json()).getAsJsonArray().get(0);
        assertEquals(70_000, crd.toString().replaceAll(".*\"description\":\"(d+)\".*", "$1").length());
    }

    private static List<Boolean> retained(boolean allowDelete) {
        var retained = new ArrayList<Boolean>();
        var spy = ComponentResourceOptions.builder().resourceTransformations(resource -> {
            if (resource.options() instanceof CustomResourceOptions) {
                retained.add(resource.options().isRetainOnDelete());
            }
            return Optional.empty();
        }).build();
        new Cluster().run(context -> allowDelete ? new CrdSet("c", spy, true) : new CrdSet("c", spy));
        return retained;
    }
}
