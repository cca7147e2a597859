package dev.pintle.repository;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.dependency.ChartFolder;
import dev.pintle.repository.internal.dependency.DependencyListener;
import dev.pintle.repository.internal.web.Urls;

/** One dependency, and where it is going to come from. */
public final class PlannedDependency {
    /** The ways to get one. */
    public enum Source {
        /** It has no repository, and is a folder in {@code charts/}. */
        UNPACKED,
        /** A {@code file://} folder is packaged. */
        FOLDER,
        DOWNLOAD,
        /** An earlier entry downloads the same chart. */
        EARLIER_DOWNLOAD
    }

    private final Dependency locked;
    private final boolean isRepeated;

    PlannedDependency(DependencyListener.Planned planned) {
        this.locked = planned.locked();
        this.isRepeated = planned.isRepeated();
    }

    public String name() {
        return GoString.text(locked.name());
    }

    public String version() {
        return GoString.text(locked.version());
    }

    /** Without a login or a query. */
    public String repository() {
        return Urls.shown(GoString.text(locked.repository()));
    }

    public Source source() {
        if (locked.repository().isEmpty()) {
            return Source.UNPACKED;
        } else if (locked.repository().startsWith(ChartFolder.FILE_SCHEME)) {
            return Source.FOLDER;
        }
        return isRepeated ? Source.EARLIER_DOWNLOAD : Source.DOWNLOAD;
    }
}
