package dev.shapeline.line.plant;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** A PLC on one connection, for what mbpoll cannot do: another address of its own, and other functions. */
final class RawPlc implements AutoCloseable {
    private final Socket socket;

    RawPlc(String ownAddress, int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port, InetAddress.getByName(ownAddress), 0);
        socket.setSoTimeout(60_000);
    }

    /** Sends a function code and its bytes, and gives those of the reply. */
    int[] ask(int... pdu) throws IOException {
        ByteBuffer request = ByteBuffer.allocate(7 + pdu.length)
                .putInt(1 << 16)
                .putShort((short) (pdu.length + 1))
                .put((byte) 1);
        IntStream.of(pdu).forEach(octet -> request.put((byte) octet));
        socket.getOutputStream().write(request.array());
        DataInputStream in = new DataInputStream(socket.getInputStream());
        in.readInt();
        byte[] reply = in.readNBytes(in.readUnsignedShort());
        return IntStream.range(1, reply.length)
                .map(i -> Byte.toUnsignedInt(reply[i]))
                .toArray();
    }

    /** Writes holding register 0 and reads 100 to 122, with function 23. */
    int[] acknowledgeAndRead(int sequence) throws IOException {
        int[] reply = ask(23, 0, 100, 0, 23, 0, 0, 0, 1, 2, sequence >> 8, sequence);
        return IntStream.range(1, reply.length / 2)
                .map(i -> reply[2 * i] << 8 | reply[2 * i + 1])
                .toArray();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
