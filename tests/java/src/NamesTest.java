import static com.pulumi.test.PulumiTest.extractValue;
import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import com.pulumi.crds.types.example.com_v1.ObjectArgs;
import com.pulumi.kubernetes.edges.v1.inputs.OutputSpecArgs;
import com.pulumi.kubernetes.types.example.com_v1.inputs.ObjectSpecArgs;
import com.pulumi.kubernetes.types.example.com_v1.inputs.ObjectSpecGrU00F6U00DFeArgs;
import com.pulumi.shortnames.edges.v1.Output;
import com.pulumi.shortnames.edges.v1.OutputArgs;
import id.acme.kubernetes.limits.example.com_v1.outputs.HugeSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs spell these names, so they can never change. */
class NamesTest {
    private final Cluster cluster = new Cluster();

    @Test
    @SuppressWarnings("deprecation")
    void keysThatAreNoIdentifiersTravelUnchanged() {
        var object = cluster.run(context -> new com.pulumi.crds.types.example.com_v1.Object("o", ObjectArgs.builder()
                .dotted_root("0")
                .spec(ObjectSpecArgs.builder().toString_("1").builder_("2").__("3").Xmx("4").a_b_c_d_e("5")
                        .größe(ObjectSpecGrU00F6U00DFeArgs.builder().日本("6").__("7").build())
                        .x_kubernetes_validations("8")
                        .build())
                .build()));
        assertEquals("0", cluster.request.inputs.get("dotted.root"));
        assertEquals(Map.of("toString", "1", "builder", "2", "_", "3", "-Xmx", "4", "a\"b\\c`d,e", "5",
                "größe", Map.of("日本", "6", "😀", "7"), "x_kubernetes_validations", List.of("8")),
                cluster.request.inputs.get("spec"));
        assertEquals(Optional.of("5"), extractValue(object.spec()).a_b_c_d_e());
        assertEquals(Optional.of("7"), extractValue(object.spec()).größe().orElseThrow().__());
    }

    @Test
    void aKeyThatIsAnIdentifierKeepsIt() {
        var output = cluster.run(context -> new Output("o", OutputArgs.builder()
                .pulumiResourceName("root")
                .spec(OutputSpecArgs.builder().linelength("1").line_length("2").default_("3").default_f78761("4")
                        .java("5").java_("6").Empty("7").yield("8").build("9").draft("10").__("11")._é_("12").build())
                .build()));
        assertEquals(Map.ofEntries(entry("linelength", "1"), entry("line-length", "2"), entry("default_", "3"),
                entry("default", "4"), entry("java", "5"), entry("java_", "6"), entry("Empty", "7"),
                entry("yield", "8"), entry("build", List.of("9")), entry("draft", "10"), entry("-", "11"),
                entry("\\é\r", "12")), cluster.request.inputs.get("spec"));
        assertEquals("root", extractValue(output.pulumiResourceName_()));
        assertEquals(Optional.of("5"), extractValue(output.spec()).java());
        assertEquals(List.of("9"), extractValue(output.spec()).build());
    }

    @Test
    void freeFormValuesTakeNarrowerCollections() {
        Map<String, String> settings = Map.of("a", "b");
        List<String> anything = List.of("c", "d");
        cluster.run(context -> new Output("o", OutputArgs.builder()
                .spec(OutputSpecArgs.builder().settings(settings).anything(anything).build())
                .build()));
        assertEquals(Map.of("settings", settings, "anything", anything), cluster.request.inputs.get("spec"));
    }

    @Test
    void aClassWithThousandsOfPropertiesCopiesThemAll() {
        var spec = HugeSpec.builder().p0("first").p999("last").build();
        assertEquals(List.of("first", "last"), List.of(spec.p0().orElseThrow(), spec.p999().orElseThrow()));
    }

    @ParameterizedTest
    @CsvSource({
        "crds._3d.example.com_v1.Token",
        "crds.keykeeper.example.com_v1.Token",
        "crds.package_.example.com_v1.Index",
        "crds.keyring.example.com_v1.Index",
        "crds.keyring_.v1.Index",
        "crds.kinds.example.com_v1.Widget_Args",
        "crds.kinds.example.com_v1.Widget_Patch",
        "crds.types.example.com_v1.DnsZone_",
        "crds.types.example.com_v1.Nul_",
        "shortnames.con_.aux_.Port",
        "shortnames.hyphens.v1a.Twin",
        "shortnames.hyphens.v1_a.Twin",
        "shortnames.edges.v1.Builder",
        "kubernetes.edges.v1.outputs.Builder_",
        "kubernetes.apps.v1.inputs.CloneSetSpecArgs",
        "shortnames.apps.v1.inputs.StatefulSetSpecArgs",
        "shortnames.meta.v1.outputs.ObjectMeta",
    })
    void hasTheClass(String name) throws ClassNotFoundException {
        assertNotNull(Class.forName("com.pulumi." + name));
    }

    @Test
    void hidesNoClassOfTheOfficialSdk() {
        for (var type : List.of(com.pulumi.kubernetes.apps.v1.inputs.StatefulSetSpecArgs.class,
                com.pulumi.kubernetes.meta.v1.outputs.ObjectMeta.class)) {
            assertEquals("jar", type.getResource(type.getSimpleName() + ".class").getProtocol());
        }
    }
}
