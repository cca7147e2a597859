package dev.pintle.support.internal.http;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;

/** A socket whose input is watched for what the layer above it passes over in silence. All else goes to the real socket. */
final class WatchedSocket extends Socket {
    /** Fails if the input ends inside a TLS record, which the JDK takes for an orderly end. As in Go, it may end between two. */
    static final class TlsRecords extends FilterInputStream {
        private static final int HEADER = 5;

        private int headerRead;

        /** The record's length while its header is read, and then what is left of it. */
        private int left;

        TlsRecords(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            if (count < 0 && headerRead > 0) {
                throw new SocketException("unexpected EOF: the connection was closed in the middle of the answer");
            }
            for (int done = 0; done < count; ) {
                if (headerRead < HEADER) {
                    left = (left << 8 | (into[offset + done++] & 0xFF)) & 0xFFFF;
                    headerRead++;
                } else {
                    int taken = Math.min(left, count - done);
                    done += taken;
                    left -= taken;
                }
                headerRead = headerRead == HEADER && left == 0 ? 0 : headerRead;
            }
            return count;
        }
    }

    /** Notes the end of the input, which HttpCore takes for the end of the headers, and can be kept from waiting. */
    static final class HttpInput extends FilterInputStream {
        boolean hasEnded;
        boolean mayWait = true;

        HttpInput(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (!mayWait && in.available() == 0) {
                throw new SocketTimeoutException();
            }
            int count = in.read(into, offset, length);
            hasEnded |= count < 0;
            return count;
        }
    }

    private final Socket socket;
    private final InputStream input;

    WatchedSocket(Socket socket, InputStream input) {
        this.socket = socket;
        this.input = input;
    }

    @Override
    public InputStream getInputStream() {
        return input;
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return socket.getOutputStream();
    }

    @Override
    public synchronized void setSoTimeout(int millis) throws SocketException {
        socket.setSoTimeout(millis);
    }

    @Override
    public synchronized int getSoTimeout() throws SocketException {
        return socket.getSoTimeout();
    }

    @Override
    public int getSoLinger() {
        return -1;
    }

    @Override
    public InetAddress getInetAddress() {
        return socket.getInetAddress();
    }

    @Override
    public int getPort() {
        return socket.getPort();
    }

    @Override
    public boolean isConnected() {
        return true;
    }

    @Override
    public boolean isClosed() {
        return socket.isClosed();
    }

    /** Nothing is shut down by halves. {@link Connection} closes the channel. */
    @Override
    public void shutdownInput() {}

    @Override
    public void shutdownOutput() {}

    @Override
    public synchronized void close() throws IOException {
        socket.close();
    }
}
