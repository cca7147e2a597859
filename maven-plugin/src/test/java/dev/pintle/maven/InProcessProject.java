package dev.pintle.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.hosting.Account;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.DefaultMavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.MojoDescriptorCreator;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.apache.maven.project.MavenProject;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.crypto.DefaultSettingsDecrypter;
import org.codehaus.plexus.component.configurator.BasicComponentConfigurator;
import org.codehaus.plexus.configuration.xml.XmlPlexusConfiguration;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;

/**
 * A project whose goals run in this JVM, since starting Maven takes seconds. Maven's own classes set each goal's
 * parameters from the plugin's descriptor, so names, properties and defaults are the real ones.
 */
final class InProcessProject extends Workspace {
    static final PluginDescriptor PLUGIN = readDescriptor();
    static final String CHART = "src/main/helm/";

    final MavenProject model = new MavenProject();
    private final DefaultMavenExecutionRequest request = new DefaultMavenExecutionRequest();

    /** It has the chart shop, whose one ConfigMap says the image's tag. */
    InProcessProject() {
        model.setFile(path("pom.xml").toFile());
        model.setArtifactId("shop-service");
        model.setVersion("1.10");
        model.getBuild().setDirectory(path("target").toString());
        write(CHART + "Chart.yaml", "apiVersion: v2\nname: shop\nversion: 0.3.0\n");
        write(CHART + "values.yaml", "image:\n  # Set by the build.\n  tag: latest\n");
        write(CHART + "templates/map.yaml", """
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: {{ .Release.Name }}}
                data:
                  tag: {{ .Values.image.tag | quote }}
                """);
    }

    private static PluginDescriptor readDescriptor() {
        try (Reader xml = Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
            return new PluginDescriptorBuilder().build(xml);
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    /** Adds a server to the settings. Its secret is both its password and its passphrase. */
    void server(String id, String secret) {
        Server server = new Server();
        server.setId(id);
        server.setUsername(Account.USER);
        server.setPassword(secret);
        server.setPassphrase(secret);
        request.addServer(server);
    }

    /** The log of goals that must succeed. Each setting is XML from the POM, or NAME=VALUE for -Dpintle.NAME, or -DNAME=VALUE. */
    String build(String goals, String... settings) {
        String log = run(goals, settings);
        assertThat(log).doesNotContain("[FAILURE]");
        return log;
    }

    /** The log of goals of which one must fail. */
    String fail(String goals, String... settings) {
        String log = run(goals, settings);
        assertThat(log).contains("[FAILURE]");
        return log;
    }

    private String run(String goals, String... settings) {
        StringBuilder log = new StringBuilder();
        try {
            for (String goal : goals.split(" ", -1)) {
                PintleMojo mojo = configure(PLUGIN.getMojo(goal), settings);
                mojo.setLog(new RecordedLog(log));
                mojo.execute();
            }
        } catch (MojoFailureException e) {
            if (e.getCause() != null) {
                throw new AssertionError(e);
            }
            log.append("[FAILURE] ").append(e.getMessage());
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        assertThat(log).doesNotContain("pintle-chart", "s3cret");
        return log.toString();
    }

    @SuppressWarnings({"deprecation", "UnnecessaryAssignment"
    }) // There is no container to make a session, or to inject.
    private PintleMojo configure(MojoDescriptor goal, String... settings) throws Exception {
        Properties properties = new Properties();
        environment().forEach((name, value) -> properties.setProperty("env." + name, value));
        StringBuilder xml = new StringBuilder();
        for (String setting : settings) {
            if (setting.startsWith("<")) {
                xml.append(setting);
            } else {
                String[] parts = (setting.startsWith("-D") ? setting.substring(2) : "pintle." + setting).split("=", 2);
                properties.setProperty(parts[0], parts.length > 1 ? parts[1] : "true");
            }
        }
        request.setSystemProperties(properties);
        MavenSession session = new MavenSession(null, request, new DefaultMavenExecutionResult(), model);
        Xpp3Dom given = Xpp3DomBuilder.build(new StringReader("<configuration>" + xml + "</configuration>"));
        Xpp3Dom defaults = MojoDescriptorCreator.convert(goal);
        Xpp3Dom configuration = new Xpp3Dom("configuration");
        for (String name : goal.getParameterMap().keySet()) {
            Optional.ofNullable(Xpp3Dom.mergeXpp3Dom(given.getChild(name), defaults.getChild(name), true))
                    .ifPresent(configuration::addChild);
        }
        PintleMojo mojo = Class.forName(goal.getImplementation())
                .asSubclass(PintleMojo.class)
                .getConstructor()
                .newInstance();
        new BasicComponentConfigurator()
                .configureComponent(
                        mojo,
                        new XmlPlexusConfiguration(configuration),
                        new PluginParameterExpressionEvaluator(session, new MojoExecution(goal)),
                        null);
        mojo.decrypter = new DefaultSettingsDecrypter(plain -> plain);
        return mojo;
    }

    Chart packaged(String version) {
        return Chart.load(path("target/helm/shop-" + version + ".tgz"));
    }

    String packagedValues(String version) {
        return new String(packaged(version).show(Chart.Part.VALUES), UTF_8).stripTrailing();
    }

    private static final class RecordedLog extends SystemStreamLog {
        private final StringBuilder lines;

        RecordedLog(StringBuilder lines) {
            this.lines = lines;
        }

        @Override
        public synchronized void info(CharSequence content) {
            lines.append("[INFO] " + content + "\n");
        }

        @Override
        public synchronized void warn(CharSequence content) {
            lines.append("[WARNING] " + content + "\n");
        }

        @Override
        public synchronized void error(CharSequence content) {
            lines.append("[ERROR] " + content + "\n");
        }
    }
}
