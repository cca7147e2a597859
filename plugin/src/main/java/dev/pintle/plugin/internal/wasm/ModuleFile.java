package dev.pintle.plugin.internal.wasm;

import com.dylibso.chicory.compiler.InterpreterFallback;
import com.dylibso.chicory.compiler.MachineFactoryCompiler;
import com.dylibso.chicory.runtime.ImportFunction;
import com.dylibso.chicory.runtime.ImportValues;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.Import;
import com.dylibso.chicory.wasm.types.MemorySection;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A plugin's module, read and validated. */
record ModuleFile(WasmModule module) {
    static final String NAME = "plugin.wasm";

    static ModuleFile in(Path folder) {
        String content = LocalFiles.read(folder.resolve(NAME));
        if (!content.startsWith("\0asm")) {
            throw new OperationFailure(NAME + " is not a WebAssembly module");
        }
        try {
            return new ModuleFile(Parser.parse(GoString.bytes(content)));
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
        if (module.memorySection().map(MemorySection::memoryCount).orElse(0) > 1) {
            throw new OperationFailure(NAME + " has more than one memory");
        }
        return Instance.builder(module)
                .withImportValues(ImportValues.builder().withFunctions(offered).build())
                .withMemoryFactory(declared -> new CappedMemory(declared, limits))
                .withMachineFactory(MachineFactoryCompiler.builder(module)
                        .withInterpreterFallback(InterpreterFallback.SILENT)
                        .compile())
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
