import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.core.annotations.ResourceType;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.ResourceArgs;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.reflections.Reflections;
import org.yaml.snakeyaml.Yaml;

/** Fills the SDK's classes with each object of fixtures/cases, and sends it through Pulumi's runtime and back. */
class CasesTest {
    /** An undeclared root key needs a subclass, and these integers do not fit 32 bits. */
    private static final Set<String> BEYOND_THE_CLASSES = Set.of("with-other-fields", "wide");

    @TestFactory
    Stream<DynamicTest> everyObjectIsSentKeyForKey() throws IOException {
        var classes = new Reflections("com.pulumi.crds").getTypesAnnotatedWith(ResourceType.class);
        var tests = new ArrayList<DynamicTest>();
        try (var files = Files.newDirectoryStream(Path.of("fixtures/cases"), "*.example.yaml")) {
            for (Path file : files) {
                for (Object document : new Yaml().loadAll(Files.readString(file))) {
                    var object = (Map<?, ?>) document;
                    var name = ((Map<?, ?>) object.get("metadata")).get("name");
                    if (!BEYOND_THE_CLASSES.contains(name)) {
                        tests.add(DynamicTest.dynamicTest(file + " " + name, () -> send(object, classes)));
                    }
                }
            }
        }
        return tests.stream();
    }

    private static void send(Map<?, ?> object, Set<Class<?>> classes) throws ReflectiveOperationException {
        var token = "kubernetes:" + object.get("apiVersion") + ":" + object.get("kind");
        // A Kind named FooPatch shares its token with the Patch of Foo, whose class is Foo_Patch.
        var type = classes.stream()
                .filter(it -> it.getAnnotation(ResourceType.class).type().equals(token))
                .filter(it -> !it.getSimpleName().endsWith("_Patch"))
                .findAny().orElseThrow();
        var constructor = Stream.of(type.getConstructors()).filter(it -> it.getParameterCount() == 2).findAny().get();
        var sent = new HashMap<>(object);
        var status = sent.remove("status");
        var given = new HashMap<>(sent);
        given.keySet().removeAll(Set.of("apiVersion", "kind"));
        var cluster = new Cluster(status == null ? Map.of() : Map.of("status", plain(status)));
        cluster.run(context -> {
            try {
                return (CustomResource) constructor.newInstance("it", typed(constructor.getParameterTypes()[1], given));
            } catch (ReflectiveOperationException problem) {
                throw new IllegalStateException(problem);
            }
        });
        // The runtime keeps these two for itself.
        sent.keySet().removeAll(Set.of("id", "urn"));
        assertEquals(plain(sent), cluster.request.inputs);
    }

    private static Object typed(Type type, Object value) throws ReflectiveOperationException {
        if (type instanceof Class<?> args && ResourceArgs.class.isAssignableFrom(args)) {
            return filled(args, (Map<?, ?>) value);
        }
        var inner = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : null;
        if (inner != null && value instanceof List<?> list) {
            var items = new ArrayList<>();
            for (Object item : list) {
                items.add(typed(inner[0], item));
            }
            return items;
        }
        if (inner != null && value instanceof Map<?, ?> map) {
            var entries = new HashMap<>();
            for (var entry : map.entrySet()) {
                entries.put(entry.getKey().toString(), typed(inner[1], entry.getValue()));
            }
            return entries;
        }
        return plain(value);
    }

    private static Object filled(Class<?> type, Map<?, ?> values) throws ReflectiveOperationException {
        var constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        var args = constructor.newInstance();
        for (var entry : ((Map<?, ?>) plain(values)).entrySet()) {
            var field = Stream.of(type.getDeclaredFields())
                    .filter(it -> it.isAnnotationPresent(Import.class))
                    .filter(it -> it.getAnnotation(Import.class).name().equals(entry.getKey()))
                    .findAny().orElse(null);
            assertNotNull(field, type + " lacks " + entry.getKey());
            field.setAccessible(true);
            var declared = ((ParameterizedType) field.getGenericType()).getActualTypeArguments()[0];
            field.set(args, Output.of(typed(declared, entry.getValue())));
        }
        return args;
    }

    /** A value as it is on the wire, where numbers are doubles, null is absent and the provider respells some keys. */
    private static Object plain(Object value) {
        if (value instanceof Map<?, ?> map) {
            var entries = new HashMap<String, Object>();
            map.forEach((key, item) -> {
                var name = key.toString();
                if (item != null) {
                    entries.put(name.startsWith("x-kubernetes-") ? name.replace('-', '_') : name, plain(item));
                }
            });
            return entries;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(CasesTest::plain).toList();
        }
        return value instanceof Number number ? (Object) number.doubleValue() : value;
    }
}
