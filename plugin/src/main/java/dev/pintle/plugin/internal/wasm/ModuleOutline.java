package dev.pintle.plugin.internal.wasm;

import com.dylibso.chicory.wasm.Encoding;
import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.WasmWriter;
import com.dylibso.chicory.wasm.types.CodeSection;
import com.dylibso.chicory.wasm.types.DataCountSection;
import com.dylibso.chicory.wasm.types.DataSection;
import com.dylibso.chicory.wasm.types.ElementSection;
import com.dylibso.chicory.wasm.types.ExportSection;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.FunctionSection;
import com.dylibso.chicory.wasm.types.GlobalSection;
import com.dylibso.chicory.wasm.types.ImportSection;
import com.dylibso.chicory.wasm.types.MemorySection;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.RawSection;
import com.dylibso.chicory.wasm.types.Section;
import com.dylibso.chicory.wasm.types.SectionId;
import com.dylibso.chicory.wasm.types.StartSection;
import com.dylibso.chicory.wasm.types.TableSection;
import com.dylibso.chicory.wasm.types.TagSection;
import com.dylibso.chicory.wasm.types.TypeSection;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Writes a module again without what its compiled classes make needless: the bodies of their functions, and the sections
 * for debuggers. That is most of the time that parsing takes.
 */
final class ModuleOutline {
    /** No locals, {@code unreachable}, {@code end}. It is valid for a function of any type. */
    private static final byte[] EMPTY_BODY = {0x00, 0x00, 0x0b};

    /** After these, Chicory's interpreter goes on in the body of the function called, even if that one is compiled. */
    private static final Set<OpCode> CALLS_THAT_STAY_INTERPRETED =
            Set.of(OpCode.CALL_REF, OpCode.RETURN_CALL, OpCode.RETURN_CALL_INDIRECT, OpCode.RETURN_CALL_REF);

    private ModuleOutline() {}

    /**
     * @param interpreted the indexes of the functions that are too long for a Java method, and so keep their bodies
     * @param keepsData false if a {@link MemoryImage} takes the place of the data segments
     */
    static byte[] of(WasmModule module, byte[] content, Set<Integer> interpreted, boolean keepsData) {
        int imported = module.importSection().count(ExternalType.FUNCTION);
        boolean needsAllBodies = interpreted.stream()
                .flatMap(index -> module.codeSection().getFunctionBody(index - imported).instructions().stream())
                .anyMatch(instruction -> CALLS_THAT_STAY_INTERPRETED.contains(instruction.opcode()));
        WasmWriter outline = new WasmWriter();
        Parser.parseWithoutDecoding(content, section -> {
            RawSection raw = (RawSection) section;
            if (raw.sectionId() == SectionId.CODE) {
                if (!interpreted.isEmpty()) {
                    outline.writeSection(
                            SectionId.CODE,
                            bodies(raw, body -> needsAllBodies || interpreted.contains(imported + body)));
                }
            } else if (raw.sectionId() != SectionId.CUSTOM && (raw.sectionId() != SectionId.DATA || keepsData)) {
                outline.writeSection(raw);
            }
        });
        return outline.bytes();
    }

    /** Puts the sections together itself, since Chicory would demand a code section, and work out a digest. */
    static WasmModule parse(byte[] outline) {
        WasmModule.Builder module = WasmModule.builder().withValidation(false);
        Parser.builder().build().parse(new ByteArrayInputStream(outline), section -> add(module, section));
        return module.build();
    }

    private static void add(WasmModule.Builder module, Section section) {
        switch (section.sectionId()) {
            case SectionId.TYPE -> module.setTypeSection((TypeSection) section);
            case SectionId.IMPORT -> module.setImportSection((ImportSection) section);
            case SectionId.TABLE -> module.setTableSection((TableSection) section);
            case SectionId.MEMORY -> module.setMemorySection((MemorySection) section);
            case SectionId.TAG -> module.setTagSection((TagSection) section);
            case SectionId.GLOBAL -> module.setGlobalSection((GlobalSection) section);
            case SectionId.EXPORT -> module.setExportSection((ExportSection) section);
            case SectionId.START -> module.setStartSection((StartSection) section);
            case SectionId.ELEMENT -> module.setElementSection((ElementSection) section);
            case SectionId.DATA_COUNT -> module.setDataCountSection((DataCountSection) section);
            case SectionId.DATA -> module.setDataSection((DataSection) section);
            case SectionId.FUNCTION -> {
                FunctionSection functions = (FunctionSection) section;
                module.setFunctionSection(functions).setCodeSection(emptyBodies(functions.functionCount()));
            }
            // The module was valid. But validating also notes in a body what the interpreter needs to know.
            case SectionId.CODE -> module.setCodeSection((CodeSection) section).withValidation(true);
            default -> throw new IllegalStateException("an outline has no section " + section.sectionId());
        }
    }

    private static CodeSection emptyBodies(int count) {
        FunctionBody empty = new FunctionBody(List.of(), List.of());
        CodeSection.Builder code = CodeSection.builder();
        for (int i = 0; i < count; i++) {
            code.addFunctionBody(empty);
        }
        return code.build();
    }

    private static byte[] bodies(RawSection code, IntPredicate isKept) {
        ByteBuffer in = ByteBuffer.wrap(code.contents());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int count = (int) Encoding.readVarUInt32(in);
        WasmWriter.writeVarUInt32(out, count);
        for (int index = 0; index < count; index++) {
            byte[] body = new byte[(int) Encoding.readVarUInt32(in)];
            in.get(body);
            byte[] kept = isKept.test(index) ? body : EMPTY_BODY;
            WasmWriter.writeVarUInt32(out, kept.length);
            out.writeBytes(kept);
        }
        return out.toByteArray();
    }
}
