// Finds the Bloom filter among compiled classes, and speaks the grader's protocol for it.
// The argument is the folder of class files.

import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

final class GraderAdapter {
    private static final int NO_CLASS = 3; // an exit status
    private static final List<Class<?>> COUNTS = List.of(int.class, long.class);
    private static final List<Class<?>> RATES = List.of(double.class, float.class);

    private final Class<?> type;
    private final Executable maker;
    private final Method add;
    private final Method query;
    private Object filter;

    private GraderAdapter(Class<?> type) {
        this.type = type;
        maker = Arrays.<Executable>stream(type.getDeclaredConstructors())
                .filter(GraderAdapter::takesSize)
                .findFirst()
                .orElseGet(() -> find(names("FACTORY"), GraderAdapter::takesSize));
        add = find(names("ADD"), GraderAdapter::takesItem);
        query = find(names("QUERY"), GraderAdapter::takesItem);
    }

    /** The grader supplies the names to look for, in lower case and without underscores. */
    private static String names(String role) {
        return System.getenv("BLOOM_" + role);
    }

    private static boolean takesSize(Executable maker) {
        List<Class<?>> types = List.of(maker.getParameterTypes());
        return types.size() == 2
                && types.stream().anyMatch(COUNTS::contains)
                && types.stream().anyMatch(RATES::contains);
    }

    private static boolean takesItem(Method method) {
        Class<?>[] types = method.getParameterTypes();
        return types.length == 1
                && (types[0].isAssignableFrom(String.class) || types[0] == byte[].class);
    }

    /** The first of the named methods that fits, or null. */
    private Method find(String names, Predicate<Method> fits) {
        for (String name : names.split(" ")) {
            for (Class<?> level = type; level != null; level = level.getSuperclass()) {
                for (Method method : level.getDeclaredMethods()) {
                    if (method.getName().replace("_", "").equalsIgnoreCase(name)
                            && fits.test(method)
                            && method.trySetAccessible()) {
                        return method;
                    }
                }
            }
        }
        return null;
    }

    /** A class called BloomFilter comes first. */
    private static GraderAdapter findClass(Path folder) throws IOException, ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        try (var files = Files.walk(folder)) {
            for (Path file : files.sorted().toArray(Path[]::new)) {
                String name = folder.relativize(file).toString().replace(File.separatorChar, '.');
                if (name.endsWith(".class") && !name.startsWith("GraderAdapter")) {
                    name = name.substring(0, name.lastIndexOf('.'));
                    types.add(ClassLoader.getSystemClassLoader().loadClass(name));
                }
            }
        }
        types.removeIf(type -> Modifier.isAbstract(type.getModifiers()));
        types.sort(Comparator.comparing(type -> !type.getSimpleName().equals("BloomFilter")));
        for (Class<?> type : types) {
            GraderAdapter adapter = new GraderAdapter(type);
            if (adapter.maker != null && adapter.add != null && adapter.query != null) {
                return adapter;
            }
        }
        for (Class<?> type : types) {
            Arrays.stream(type.getDeclaredConstructors()).forEach(System.err::println);
            Arrays.stream(type.getDeclaredMethods()).forEach(System.err::println);
        }
        System.exit(NO_CLASS);
        return null;
    }

    private Object make(String size) throws ReflectiveOperationException {
        String[] words = size.split(" ");
        Object[] arguments = Arrays.stream(maker.getParameterTypes()).map(wanted -> {
            if (COUNTS.contains(wanted)) {
                return (Object) Integer.valueOf(words[0]);
            }
            return wanted == float.class ? (Object) Float.valueOf(words[1]) : Double.valueOf(words[1]);
        }).toArray();
        maker.setAccessible(true);
        return maker instanceof Method
                ? ((Method) maker).invoke(null, arguments)
                : ((Constructor<?>) maker).newInstance(arguments);
    }

    private Object call(Method method, String item) throws ReflectiveOperationException {
        boolean bytes = method.getParameterTypes()[0] == byte[].class;
        return method.invoke(filter, bytes ? item.getBytes(StandardCharsets.UTF_8) : item);
    }

    private String stats() throws ReflectiveOperationException {
        Method rate = find("estimatedrate", method -> method.getParameterCount() == 0);
        Method count = find("estimatedcount", method -> method.getParameterCount() == 0);
        return rate == null || count == null ? "skip" : rate.invoke(filter) + " " + count.invoke(filter);
    }

    private Method writer() {
        return find(names("SAVE"), method -> method.getParameterCount() <= 1);
    }

    private Method reader() {
        return find(names("LOAD"), method -> method.getParameterCount() == 1);
    }

    /** The saved filter's path or stream, in the form that the method takes. */
    private static Object destination(Method method, Path path, Object stream) {
        Class<?> wanted = method.getParameterTypes()[0];
        if (wanted == String.class) {
            return path.toString();
        }
        return wanted == Path.class ? path : wanted == File.class ? path.toFile() : stream;
    }

    /** False if the class cannot be saved. */
    private boolean save(Path path) throws IOException, ReflectiveOperationException {
        boolean ownMethods = writer() != null && reader() != null;
        if (!ownMethods && !(filter instanceof Serializable)) {
            return false;
        }
        try (var out = new DataOutputStream(Files.newOutputStream(path))) {
            if (ownMethods && writer().getParameterCount() == 1) {
                writer().invoke(filter, destination(writer(), path, out));
            } else {
                new ObjectOutputStream(out).writeObject(ownMethods ? writer().invoke(filter) : filter);
            }
        }
        return true;
    }

    /** Takes the saved filter, whether the class returns one or fills in a blank one. */
    private void load(Path path, Object blank) throws IOException, ReflectiveOperationException {
        try (var in = new DataInputStream(Files.newInputStream(path))) {
            if (writer() == null || reader() == null) {
                filter = new ObjectInputStream(in).readObject();
                return;
            }
            Object saved = writer().getParameterCount() == 1
                    ? destination(reader(), path, in)
                    : new ObjectInputStream(in).readObject();
            Object loaded = reader().invoke(blank, saved);
            filter = type.isInstance(loaded) ? loaded : blank;
        }
    }

    private static long bytesInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private String answer(String command, String rest, String size) throws Throwable {
        try {
            switch (command) {
                case "new":
                    filter = make(size);
                    return "ok";
                case "add":
                    Object said = call(add, rest);
                    return said instanceof Boolean ? ((Boolean) said ? "new" : "seen") : "skip";
                case "query":
                    return Boolean.TRUE.equals(call(query, rest)) ? "maybe" : "no";
                case "stats":
                    return stats();
                case "memory":
                    // What is freed by dropping the filter. This is always the last line.
                    long before = bytesInUse();
                    filter = null;
                    return Long.toString(Math.max(0, before - bytesInUse()));
                default:
                    Path path = Path.of(rest.isEmpty() ? "filter" : rest);
                    if (!command.equals("load") && !save(path)) {
                        return "skip";
                    }
                    if (!command.equals("save")) {
                        load(path, make(size));
                    }
                    return "ok";
            }
        } catch (InvocationTargetException thrown) {
            boolean optional = command.equals("stats") || command.equals("reload");
            if (optional && thrown.getCause() instanceof UnsupportedOperationException) {
                return "skip";
            }
            throw thrown.getCause();
        }
    }

    public static void main(String[] args) throws Throwable {
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var out = new PrintWriter(System.out);
        // The class's own prints and reads go nowhere.
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));

        GraderAdapter adapter = findClass(Path.of(args[0]));
        String line = in.readLine();
        String size = line.split(" ", 2)[1];
        for (int count = 0; line != null; line = in.readLine(), count++) {
            String[] parts = line.split(" ", 2);
            out.println(adapter.answer(parts[0], parts.length > 1 ? parts[1] : "", size));
            if (count % 256 == 0) {
                out.flush(); // so that the grader can tell slow from stuck
            }
        }
        out.flush();
        System.exit(0); // even if the class has started threads
    }
}
