package dev.pintle.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Bouncy Castle is the one large library whose version a platform may choose. So Pintle calls nothing that its oldest supported one lacks. */
class BouncyCastleIT {
    private record Member(String owner, String name, String descriptor) {}

    @Test
    void everyMemberThatPintleUsesIsInTheOldestVersion() throws IOException {
        // The first run of the tests in CI has no programs, and need not download the BOMs.
        Programs.helm();
        Set<Member> used = new HashSet<>();
        Set<Member> declared = new HashSet<>();
        Map<String, List<String>> parents = new HashMap<>();
        for (String jar : Consumer.OLD_QUARKUS.classPath().split(File.pathSeparator, -1)) {
            String name = Path.of(jar).getFileName().toString();
            if (name.startsWith("pintle-")) {
                forEachClass(jar, type -> collectUses(type, used));
            } else if (name.startsWith("bc")) {
                assertThat(name).endsWith("-1.81.jar");
                forEachClass(jar, type -> {
                    collectMembers(type, declared);
                    parents.put(
                            type.getClassName(),
                            Stream.concat(Stream.ofNullable(type.getSuperName()), Stream.of(type.getInterfaces()))
                                    .toList());
                });
            }
        }
        assertThat(used)
                .hasSizeGreaterThan(100)
                .filteredOn(member -> !exists(member, declared, parents))
                .isEmpty();
    }

    private static boolean exists(Member member, Set<Member> declared, Map<String, List<String>> parents) {
        if (member.owner().startsWith("java/")) {
            return Stream.of(jdkClass(member.owner()).getMethods())
                    .anyMatch(method -> method.getName().equals(member.name()));
        }
        return declared.contains(member)
                || (!member.name().equals("<init>")
                        && parents.getOrDefault(member.owner(), List.of()).stream()
                                .anyMatch(parent -> exists(
                                        new Member(parent, member.name(), member.descriptor()), declared, parents)));
    }

    private static Class<?> jdkClass(String name) {
        try {
            return Class.forName(name.replace('/', '.'));
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static void forEachClass(String jar, java.util.function.Consumer<ClassReader> action) throws IOException {
        try (JarFile file = new JarFile(jar, false)) {
            for (JarEntry entry : file.stream()
                    .filter(each -> each.getName().matches("(dev|org)/.*\\.class"))
                    .toList()) {
                action.accept(new ClassReader(file.getInputStream(entry)));
            }
        }
    }

    private static void collectUses(ClassReader type, Set<Member> used) {
        MethodVisitor calls = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                visitFieldInsn(opcode, owner, name, descriptor);
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                if (owner.startsWith("org/bouncycastle/")) {
                    used.add(new Member(owner, name, descriptor));
                }
            }
        };
        type.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        return calls;
                    }
                },
                ClassReader.SKIP_DEBUG);
    }

    private static void collectMembers(ClassReader type, Set<Member> declared) {
        ClassNode node = new ClassNode();
        type.accept(node, ClassReader.SKIP_CODE);
        node.methods.forEach(method -> declared.add(new Member(node.name, method.name, method.desc)));
        node.fields.forEach(field -> declared.add(new Member(node.name, field.name, field.desc)));
    }
}
