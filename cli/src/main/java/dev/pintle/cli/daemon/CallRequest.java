package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a client sends: all that its cold run would have depended on, apart from the files. */
record CallRequest(
        String program,
        boolean writesToTerminal,
        boolean tellsTerminal,
        List<String> arguments,
        int umask,
        String workingFolder,
        Map<String, String> environment) {
    /** Linux gives a process at most 6 MiB of arguments and variables. */
    private static final int MOST_BYTES = 8 << 20;

    /**
     * Reads fields that each end with a zero byte, up to an empty one after the variables.
     *
     * @throws IOException if it is cut off or malformed, or an argument or the folder is not UTF-8
     */
    static CallRequest read(InputStream in) throws IOException {
        Fields fields = new Fields(in);
        try {
            String program = fields.exact();
            boolean writesToTerminal = Boolean.parseBoolean(fields.exact());
            boolean tellsTerminal = Boolean.parseBoolean(fields.exact());
            List<String> arguments = new ArrayList<>();
            for (int left = Integer.parseInt(fields.exact()); left > 0; left--) {
                arguments.add(fields.exact());
            }
            int umask = Integer.parseInt(fields.exact().strip(), 8);
            String folderLine = fields.exact();
            if (!folderLine.startsWith("/") || !folderLine.endsWith("\n")) {
                throw new IOException("the client has no working folder");
            }
            String folder = folderLine.substring(0, folderLine.length() - 1);
            return new CallRequest(
                    program, writesToTerminal, tellsTerminal, arguments, umask, folder, environment(fields));
        } catch (NumberFormatException e) {
            throw new IOException("the request is malformed", e);
        }
    }

    private static Map<String, String> environment(Fields fields) throws IOException {
        Map<String, String> environment = new HashMap<>();
        for (byte[] field = fields.next(); field.length > 0; field = fields.next()) {
            String[] variable = new String(field, UTF_8).split("=", 2);
            // A cold run cannot tell an empty LC_ALL from none.
            if (variable.length == 2 && !(variable[0].equals("LC_ALL") && variable[1].isEmpty())) {
                environment.putIfAbsent(variable[0], variable[1]);
            }
        }
        return environment;
    }

    /** Leaves out the arguments and the variables, which may hold credentials. */
    @Override
    public String toString() {
        return "CallRequest[" + workingFolder + "]";
    }

    private static final class Fields {
        private final InputStream in;
        private int bytesLeft = MOST_BYTES;

        Fields(InputStream in) {
            this.in = in;
        }

        byte[] next() throws IOException {
            ByteArrayOutputStream field = new ByteArrayOutputStream();
            for (int next = in.read(); next != 0; next = in.read()) {
                if (next < 0 || --bytesLeft < 0) {
                    throw new EOFException("the request is cut off");
                }
                field.write(next);
            }
            return field.toByteArray();
        }

        String exact() throws IOException {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(next())).toString();
        }
    }
}
