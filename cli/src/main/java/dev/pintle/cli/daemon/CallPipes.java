package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * The daemon's ends of the three pipes that one client has made and opened. Each pipe has one reader and one writer, so the
 * system tells each side at once when the other has gone.
 */
final class CallPipes implements Closeable {
    private final Path base;
    private final FileChannel request;
    private final FileChannel reply;

    CallPipes(DaemonFolder folder, long client) throws IOException {
        this.base = folder.path().resolve(Long.toString(client));
        this.reply = open("reply", StandardOpenOption.WRITE);
        try {
            this.request = open("request", StandardOpenOption.READ);
        } catch (IOException e) {
            reply.close();
            throw e;
        }
    }

    private Path pipe(String name) {
        return Path.of(base + "." + name);
    }

    /** Opening one end would wait for ever if the client had gone. So both ends are held for that moment. */
    private FileChannel open(String name, StandardOpenOption end) throws IOException {
        FileChannel both = FileChannel.open(pipe(name), StandardOpenOption.READ, StandardOpenOption.WRITE);
        try (both) {
            return FileChannel.open(pipe(name), end);
        }
    }

    /** The request, and then a byte for each finished piece of output. It ends when the client has gone. */
    InputStream fromClient() {
        return new BufferedInputStream(streamOf(request));
    }

    /** The JDK's own stream over a file's channel would try to seek. */
    static InputStream streamOf(FileChannel pipe) {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return pipe.read(ByteBuffer.wrap(bytes, offset, length));
            }
        };
    }

    void say(String line) throws IOException {
        reply.write(UTF_8.encode(line + "\n"));
    }

    /** The pipe for one piece of output, which the client copies until it is closed. */
    OutputStream openOutput() throws IOException {
        return Channels.newOutputStream(open("output", StandardOpenOption.WRITE));
    }

    @Override
    public void close() throws IOException {
        try (request;
                reply) {
            for (String name : List.of("request", "reply", "output")) {
                Files.deleteIfExists(pipe(name));
            }
        }
    }
}
