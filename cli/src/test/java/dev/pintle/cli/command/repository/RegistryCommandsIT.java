package dev.pintle.cli.command.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The flags and the wording of the commands that use a registry. */
class RegistryCommandsIT {
    private static final String ARCHIVE = "a-1.0.0.tgz";

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void packageAChart() {
        work.write("a/Chart.yaml", "{apiVersion: v2, name: a, version: 1.0.0}");
        work.pintle("package a");
        work.write(ARCHIVE + ".prov", "signed");
    }

    @ParameterizedTest
    @EnumSource(names = {"BASIC", "TLS"})
    void aLoginFromStandardInputServesPushAndPull(OciRegistry registry) throws IOException {
        String remote = "oci://" + registry.host() + "/commands";
        String flags = " " + registry.flags();
        String login = "registry login " + registry.host() + " -u " + Account.USER + " --password-stdin" + flags;
        work.set("TZ", "Asia/Kolkata");

        assertThat(work.run(InProcess.PINTLE, login, Account.PASSWORD + "\r\n").err())
                .contains("Login Succeeded");
        String push = "push " + ARCHIVE + " " + remote + flags;
        assertThat(work.pintle(push).err())
                .contains("Pushed: ", "Digest: sha256:")
                .isEqualTo(work.helm(push).err());

        Files.createDirectory(work.path("out"));
        work.pintle("pull " + remote + "/a --prov -d out" + flags);
        assertThat(work.path("out/" + ARCHIVE)).hasSameBinaryContentAs(work.path(ARCHIVE));
        assertThat(work.path("out/" + ARCHIVE + ".prov")).hasContent("signed");

        work.pintle("registry logout " + registry.host());
        assertThat(work.path("config/registry/config.json")).hasContent("{\n\t\"auths\": {}\n}");
    }

    @Test
    void aLoginWithNoPasswordNamesTheFlag() {
        assertThat(work.refusal("registry login " + OciRegistry.BASIC.host() + " -u ci --plain-http"))
                .contains("no terminal", "--password-stdin");
    }
}
