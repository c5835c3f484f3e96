import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Runs javac or javadoc over SDKs with warnings as errors, in one warm JVM, and throws the results away.
 * Arguments: javac or javadoc; the class path; the SDKs, generated with the default names.
 */
public final class Compile {
    /** Whole modules are gathered until a run has this many files, which bounds the memory that it takes. */
    private static final int BATCH = 3000;

    public static void main(String[] arguments) throws Exception {
        boolean isJavac = arguments[0].equals("javac");
        int cores = Math.min(4, Runtime.getRuntime().availableProcessors());
        var threads = Executors.newFixedThreadPool(isJavac ? cores : 1);
        int passed = 0;
        int failed = 0;
        try {
            for (String sdk : List.of(arguments).subList(2, arguments.length)) {
                Path root = Path.of(sdk, "src/main/java");
                var batches = batches(root.resolve("com/pulumi"));
                var runs = new ArrayList<Future<Boolean>>();
                for (List<Path> batch : batches) {
                    runs.add(threads.submit(
                            () -> isJavac ? javac(batch, root, arguments[1]) : javadoc(batch, arguments[1])));
                }
                for (int index = 0; index < runs.size(); index++) {
                    // The base class is in every batch, and is not counted.
                    int count = batches.get(index).size() - 1;
                    if (runs.get(index).get()) {
                        passed += count;
                    } else {
                        failed += count;
                    }
                    System.out.println(sdk + ": " + passed + " passed, " + failed + " failed so far");
                }
            }
        } finally {
            threads.shutdownNow();
        }
        System.out.println(passed + " passed, " + failed + " failed");
        System.exit(failed == 0 && passed > 0 ? 0 : 1);
    }

    private static List<List<Path>> batches(Path root) throws IOException {
        Path base = root.resolve("crds/KubernetesResource.java");
        var modules = new TreeMap<Path, List<Path>>();
        try (var files = Files.find(root, Integer.MAX_VALUE, (path, kind) -> kind.isRegularFile())) {
            files.filter(file -> !file.equals(base)).forEach(file ->
                    modules.computeIfAbsent(root.relativize(file).getName(1), module -> new ArrayList<>()).add(file));
        }
        var batches = new ArrayList<List<Path>>();
        for (List<Path> module : modules.values()) {
            if (batches.isEmpty() || batches.get(batches.size() - 1).size() >= BATCH) {
                batches.add(new ArrayList<>(List.of(base)));
            }
            batches.get(batches.size() - 1).addAll(module);
        }
        return batches;
    }

    /** Built-in Kinds use the types of other modules, which the source path supplies. */
    private static boolean javac(List<Path> sources, Path root, String classPath) throws IOException {
        var tool = ToolProvider.getSystemJavaCompiler();
        var options = List.of("--release", "11", "-proc:none", "-Xlint:all", "-Werror", "-cp", classPath,
                "-sourcepath", root.toString());
        try (var files = tool.getStandardFileManager(null, null, StandardCharsets.US_ASCII)) {
            var units = files.getJavaFileObjectsFromPaths(sources);
            return tool.getTask(null, new Discarding(files), null, options, null, units).call();
        }
    }

    private static boolean javadoc(List<Path> sources, String classPath) throws IOException {
        var tool = ToolProvider.getSystemDocumentationTool();
        Path pages = Files.createTempDirectory("javadoc");
        var options = List.of("-quiet", "-Xdoclint:all", "-Werror", "-noindex", "-notree", "-cp", classPath,
                "-d", pages.toString());
        try (var files = tool.getStandardFileManager(null, null, StandardCharsets.US_ASCII)) {
            return tool.getTask(null, files, null, null, options, files.getJavaFileObjectsFromPaths(sources)).call();
        } finally {
            try (var written = Files.walk(pages)) {
                written.sorted((left, right) -> right.compareTo(left)).forEach(path -> path.toFile().delete());
            }
        }
    }

    /** Lets javac generate each class in full, and checks only that its file could have been named. */
    private static final class Discarding extends ForwardingJavaFileManager<JavaFileManager> {
        Discarding(StandardJavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind,
                FileObject source) throws IOException {
            if (name.length() - name.lastIndexOf('.') - 1 + kind.extension.length() > 200) {
                throw new IOException("the file's name is longer than 200 bytes");
            }
            return new SimpleJavaFileObject(source.toUri(), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return OutputStream.nullOutputStream();
                }
            };
        }
    }
}
