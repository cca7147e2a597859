package dev.pintle.plugin.internal.wasm;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.dylibso.chicory.runtime.ImportFunction;
import com.dylibso.chicory.runtime.ImportValues;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.Import;
import com.dylibso.chicory.wasm.types.MemorySection;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A plugin's module, validated and compiled.
 *
 * @param module parsed from the outline
 */
record ModuleFile(WasmModule module, CompiledModule compiled) {
    static final String NAME = "plugin.wasm";

    private static final String MAGIC = "\0asm";

    static ModuleFile in(Path folder, Optional<ModuleCache> cache) {
        byte[] bytes = LocalFiles.readBytes(folder.resolve(NAME));
        if (!new String(bytes, 0, Math.min(bytes.length, MAGIC.length()), US_ASCII).equals(MAGIC)) {
            throw new OperationFailure(NAME + " is not a WebAssembly module");
        }
        CompiledModule compiled =
                cache.map(kept -> kept.get(bytes, () -> compile(bytes))).orElseGet(() -> compile(bytes));
        return new ModuleFile(compiled.parseOutline(), compiled);
    }

    private static CompiledModule compile(byte[] content) {
        WasmModule module = parse(content);
        if (module.memorySection().map(MemorySection::memoryCount).orElse(0) > 1) {
            throw new OperationFailure(NAME + " has more than one memory");
        }
        return CompiledModule.of(module, content);
    }

    private static WasmModule parse(byte[] content) {
        try {
            return Parser.parse(content);
        } catch (RuntimeException e) {
            throw new OperationFailure(NAME + " is not a valid WebAssembly module: " + e.getMessage(), e);
        }
    }

    boolean exports(String function) {
        return IntStream.range(0, module.exportSection().exportCount())
                .mapToObj(module.exportSection()::getExport)
                .anyMatch(export -> export.exportType() == ExternalType.FUNCTION
                        && export.name().equals(function));
    }

    /** None of the module's code runs before the result is built. */
    Instance.Builder linked(List<ImportFunction> offered, WasmLimits limits) {
        module.importSection().stream().forEach(wanted -> requireOffered(wanted, offered));
        return Instance.builder(module)
                .withImportValues(ImportValues.builder().withFunctions(offered).build())
                .withMemoryFactory(declared -> new CappedMemory(declared, limits, compiled.imageBytes()))
                .withMachineFactory(compiled.load())
                .withStart(false);
    }

    private static void requireOffered(Import wanted, List<ImportFunction> offered) {
        if (offered.stream()
                .noneMatch(function -> function.module().equals(wanted.module())
                        && function.name().equals(wanted.name()))) {
            throw new OperationFailure(NAME + " imports \"" + wanted.name() + "\" from \"" + wanted.module()
                    + "\", but a plugin gets only the functions of WASI preview 1 and Extism");
        }
    }
}
