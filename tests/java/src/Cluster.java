import static org.junit.jupiter.api.Assertions.assertEquals;

import com.pulumi.Context;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.TestResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.logging.LogManager;

/** Runs a program of one resource under Pulumi's runtime. The cluster returns what it is sent, and what it adds. */
final class Cluster implements Mocks {
    static {
        // The runtime would print the errors that tests expect.
        LogManager.getLogManager().reset();
    }

    /** What the runtime sent last. */
    ResourceArgs request;
    final List<ResourceArgs> requests = new CopyOnWriteArrayList<>();
    TestResult result;
    private final Map<String, ?> added;

    Cluster() {
        this(Map.of());
    }

    Cluster(Map<String, ?> added) {
        this.added = added;
    }

    @Override
    public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
        request = args;
        requests.add(args);
        var state = new HashMap<>(args.inputs);
        state.putAll(added);
        return CompletableFuture.completedFuture(ResourceResult.of(Optional.of("id"), state));
    }

    /** Runs a program that must succeed, and gives what it returns. */
    <T> T run(Function<Context, T> program) {
        T value = attempt(program);
        assertEquals(List.of(), result.exceptions());
        assertEquals(List.of(), result.errors());
        return value;
    }

    <T> T attempt(Function<Context, T> program) {
        var value = new CompletableFuture<T>();
        try {
            result = PulumiTest.withMocks(this).runTest(context -> value.complete(program.apply(context)));
        } finally {
            PulumiTest.cleanup();
        }
        return value.getNow(null);
    }
}
