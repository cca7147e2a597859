package dev.pintle.plugin.internal.wasm;

import static java.util.Objects.requireNonNullElse;

import com.dylibso.chicory.compiler.InterpreterFallback;
import com.dylibso.chicory.compiler.internal.ByteClassCollector;
import com.dylibso.chicory.compiler.internal.Compiler;
import com.dylibso.chicory.compiler.internal.CompilerResult;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.Machine;
import com.dylibso.chicory.wasm.Version;
import com.dylibso.chicory.wasm.WasmModule;
import dev.pintle.support.internal.report.OperationFailure;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A module as Java classes, and the {@link ModuleOutline} that they run in. Time and memory limits are no part of either.
 *
 * <p>It calls Chicory's compiler as Chicory's Maven plugin does. The public way would parse all of a cached module again,
 * and verify all of its classes.
 *
 * @param image the {@link MemoryImage}, which has no bytes if the outline has the data
 * @param classes class files by the name of their class
 */
record CompiledModule(ByteBuffer outline, ByteBuffer image, Map<String, ByteBuffer> classes) {
    private static final String MACHINE = "dev.pintle.wasm.Machine";

    /** A class is loaded and verified only if one of its functions runs, and most of a Go module's never do. */
    private static final int FUNCTIONS_OF_A_CLASS = 8;

    /** A function that is too long for a Java method is interpreted. */
    private static final InterpreterFallback FALLBACK = InterpreterFallback.SILENT;

    /** The module must be what the content parses to. */
    static CompiledModule of(WasmModule module, byte[] content) {
        CompilerResult result = Compiler.builder(module)
                .withClassName(MACHINE)
                .withMaxFunctionsPerClass(FUNCTIONS_OF_A_CLASS)
                .withInterpreterFallback(FALLBACK)
                .withClassCollectorFactory(ByteClassCollector::new)
                .build()
                .compile();
        Map<String, ByteBuffer> classes = new HashMap<>();
        result.classBytes().forEach((name, bytes) -> classes.put(name.replace('/', '.'), ByteBuffer.wrap(bytes)));
        Optional<byte[]> image = MemoryImage.of(module);
        byte[] outline = ModuleOutline.of(module, content, result.interpretedFunctions(), image.isEmpty());
        return new CompiledModule(ByteBuffer.wrap(outline), ByteBuffer.wrap(image.orElse(new byte[0])), classes);
    }

    /**
     * All that the classes depend on besides the module. The address of Pintle's jar has its version, and the compiler has
     * another name in the published jar.
     */
    static String recipe() {
        return String.join(
                "\n",
                Optional.ofNullable(CompiledModule.class.getProtectionDomain().getCodeSource())
                        .map(CodeSource::getLocation)
                        .map(String::valueOf)
                        .orElse(""),
                Compiler.class.getName(),
                Version.version(),
                MACHINE,
                FALLBACK.name(),
                Integer.toString(FUNCTIONS_OF_A_CLASS));
    }

    WasmModule parseOutline() {
        return ModuleOutline.parse(copyOf(outline));
    }

    byte[] imageBytes() {
        return copyOf(image);
    }

    private static byte[] copyOf(ByteBuffer part) {
        byte[] bytes = new byte[part.remaining()];
        part.duplicate().get(bytes);
        return bytes;
    }

    /** Loads the classes afresh, so that they go when the result does. */
    Function<Instance, Machine> load() {
        try {
            Constructor<? extends Machine> constructor = Class.forName(MACHINE, true, new Loader(classes))
                    .asSubclass(Machine.class)
                    .getConstructor(Instance.class);
            return instance -> {
                try {
                    return constructor.newInstance(instance);
                } catch (ReflectiveOperationException e) {
                    throw cannotLoad(e);
                }
            };
        } catch (ReflectiveOperationException e) {
            throw cannotLoad(e);
        }
    }

    private static OperationFailure cannotLoad(ReflectiveOperationException failure) {
        return new OperationFailure(
                "its compiled code cannot be loaded: " + requireNonNullElse(failure.getCause(), failure), failure);
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, ByteBuffer> classes;

        Loader(Map<String, ByteBuffer> classes) {
            super(CompiledModule.class.getClassLoader());
            this.classes = classes;
        }

        /** Asking the parent first would search all of its jars for each of hundreds of classes. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            ByteBuffer file = classes.get(name);
            if (file == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, file.duplicate(), null);
        }
    }
}
