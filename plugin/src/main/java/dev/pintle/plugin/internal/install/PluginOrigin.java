package dev.pintle.plugin.internal.install;

import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Where a plugin comes from.
 *
 * @param folderName Helm's name for its folder, which comes from the location and not from plugin.yaml
 */
public record PluginOrigin(Kind kind, String folderName) {
    public enum Kind {
        FOLDER,
        FILE,
        WEB,
        REGISTRY,
        GIT
    }

    private static final String ARCHIVE_ENDING = "\\.(tgz|tar\\.gz)$";

    public PluginOrigin {
        if (folderName.matches("\\.{0,2}") || folderName.matches("(?s).*[\\\\\\p{Cntrl}].*")) {
            throw new OperationFailure("the plugin's location does not end in a name for its folder");
        }
    }

    public static PluginOrigin of(String location, Environment environment) {
        if (location.startsWith(OciReference.SCHEME)) {
            return new PluginOrigin(
                    Kind.REGISTRY, lastName(OciReference.parse(location).repository()));
        } else if (!location.contains("://") && Files.exists(environment.path(location))) {
            Path path = environment.path(location).toAbsolutePath().normalize();
            String name = Objects.toString(path.getFileName(), "");
            return isArchive(name) && !Files.isDirectory(path)
                    ? new PluginOrigin(Kind.FILE, withoutVersion(name))
                    : new PluginOrigin(Kind.FOLDER, name);
        }
        String name = lastName(location.replaceFirst("(?s)[?#].*", ""));
        if (Urls.isWeb(location) && isArchive(name)) {
            return new PluginOrigin(Kind.WEB, withoutVersion(name));
        } else if (location.matches("[a-z][a-z+]*://.*/.+|\\w[\\w.-]*@\\w[\\w.-]*:.+") && !name.contains("@")) {
            return new PluginOrigin(Kind.GIT, name);
        }
        throw new OperationFailure("cannot get information about plugin source \"" + Urls.shown(location)
                + "\" (if it's a local directory, does it exist?)");
    }

    private static boolean isArchive(String name) {
        return name.matches(".*" + ARCHIVE_ENDING);
    }

    private static String lastName(String location) {
        String path = Urls.withoutFinalSlashes(location);
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(':')) + 1);
    }

    /** Helm cuts at the last dash that a number and a dot follow. */
    private static String withoutVersion(String fileName) {
        return fileName.replaceFirst(ARCHIVE_ENDING, "").replaceFirst("^(.*)-[0-9]+\\..*", "$1");
    }
}
