package dev.pintle.cli.jvmcache;

/** The files of a {@link JvmCache}. A JVM loads all classes of the file that it is given, so short commands have a small one. */
enum ClassSet {
    /** For any command. It is trained first, and leaves a release for the queries to find. */
    ALL("classes", "commands"),
    /** For the commands that only look something up, which {@code lib/start.sh} names. */
    QUERIES("query-classes", "queries");

    final String file;

    /** The part of {@code training.txt} that lists its commands. */
    final String commands;

    ClassSet(String file, String commands) {
        this.file = file;
        this.commands = commands;
    }
}
