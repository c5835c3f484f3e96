import com.pulumi.kubernetes.factory.example.com_v1.inputs.WidgetSpecArgs;
import com.pulumi.shop.factory.example.com_v1.Widget;
import com.pulumi.shop.factory.example.com_v1.WidgetArgs;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Creates one resource under mocks, and prints what was sent. */
public final class App implements Mocks {
    @Override
    public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
        System.out.println(args.type + " " + ((Map<?, ?>) args.inputs.get("spec")).get("colour"));
        return CompletableFuture.completedFuture(ResourceResult.of(Optional.of("id"), args.inputs));
    }

    public static void main(String[] arguments) {
        var widget = WidgetArgs.builder().spec(WidgetSpecArgs.builder().colour("blue").build()).build();
        PulumiTest.withMocks(new App()).runTest(context -> new Widget("sample", widget)).throwOnError();
    }
}
