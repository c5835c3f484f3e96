import com.google.gson.GsonBuilder;
import com.pulumi.Context;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Runs each job's program under Pulumi's mocks, and writes what it sent: Driver FOLDER JOB... */
final class Driver implements Mocks {
    private final List<Map<String, Object>> sent = new CopyOnWriteArrayList<>();

    public static void main(String[] arguments) throws Exception {
        for (String job : List.of(arguments).subList(1, arguments.length)) {
            var driver = new Driver();
            Method stack = Class.forName(job + ".App").getMethod("stack", Context.class);
            PulumiTest.withMocks(driver).runTest(context -> run(stack, context)).throwOnError();
            PulumiTest.cleanup();
            String json = new GsonBuilder().serializeNulls().create().toJson(driver.sent);
            Files.writeString(Path.of(arguments[0], job, "sent.json"), json);
        }
    }

    private static void run(Method stack, Context context) {
        try {
            stack.invoke(null, context);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    @Override
    public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
        sent.add(Map.of("type", args.type, "id", Objects.toString(args.id, ""), "inputs", args.inputs));
        return CompletableFuture.completedFuture(ResourceResult.of(Optional.of("id"), Map.of()));
    }
}
