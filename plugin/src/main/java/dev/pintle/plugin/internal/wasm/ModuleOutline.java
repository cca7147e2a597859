package dev.pintle.plugin.internal.wasm;

import com.dylibso.chicory.wasm.Encoding;
import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.WasmWriter;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.RawSection;
import com.dylibso.chicory.wasm.types.SectionId;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Writes a module again without what its compiled classes make needless: the bodies of their functions, and the sections
 * for debuggers. That is most of the time that parsing takes.
 */
final class ModuleOutline {
    /** No locals, {@code unreachable}, {@code end}. It is valid for a function of any type. */
    private static final byte[] EMPTY_BODY = {0x00, 0x00, 0x0b};

    private static final int EMPTY_BODY_INSTRUCTIONS = 2;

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
            if (raw.sectionId() == SectionId.CODE && !needsAllBodies) {
                outline.writeSection(SectionId.CODE, bodies(raw, body -> interpreted.contains(imported + body)));
            } else if (raw.sectionId() != SectionId.CUSTOM && (raw.sectionId() != SectionId.DATA || keepsData)) {
                outline.writeSection(raw);
            }
        });
        return outline.bytes();
    }

    /** The module was valid. But validating also notes in a body what the interpreter needs to know. */
    static WasmModule parse(byte[] outline) {
        WasmModule module =
                Parser.builder().withValidation(false).build().parse(() -> new ByteArrayInputStream(outline));
        for (FunctionBody body : module.codeSection().functionBodies()) {
            if (body.instructions().size() > EMPTY_BODY_INSTRUCTIONS) {
                return Parser.parse(outline);
            }
        }
        return module;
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
