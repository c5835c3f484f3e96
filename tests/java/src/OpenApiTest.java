import static com.pulumi.test.PulumiTest.extractValue;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.pulumi.cluster.apps.v1.Deployment;
import com.pulumi.cluster.apps.v1.DeploymentArgs;
import com.pulumi.cluster.apps.v1.inputs.DeploymentSpecArgs;
import com.pulumi.cluster.core.v1.inputs.ContainerArgs;
import com.pulumi.cluster.core.v1.inputs.PodTemplateSpecArgs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An SDK of fixtures/cluster.openapi.yaml. */
class OpenApiTest {
    @Test
    void theTypesOfOtherGroupsTravel() {
        var template = PodTemplateSpecArgs.builder().containers(ContainerArgs.builder().name("web").build()).build();
        var args = DeploymentArgs.builder().spec(DeploymentSpecArgs.builder().template(template).build()).build();
        var cluster = new Cluster();
        var deployment = cluster.run(context -> new Deployment("d", args));
        var sent = Map.of("template", Map.of("containers", List.of(Map.of("name", "web"))));
        assertEquals(sent, cluster.request.inputs.get("spec"));
        assertEquals("web", extractValue(deployment.spec()).template().containers().get(0).name());
    }
}
