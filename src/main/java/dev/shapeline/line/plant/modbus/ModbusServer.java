package dev.shapeline.line.plant.modbus;

import com.digitalpetri.modbus.ExceptionCode;
import com.digitalpetri.modbus.MbapHeader;
import com.digitalpetri.modbus.ModbusTcpFrame;
import com.digitalpetri.modbus.server.ModbusRequestContext.ModbusTcpRequestContext;
import com.digitalpetri.modbus.server.ModbusServerConfig;
import com.digitalpetri.modbus.server.ModbusTcpServer;
import com.digitalpetri.modbus.server.ModbusTcpServerTransport;
import com.digitalpetri.modbus.tcp.server.NettyTcpServerTransport;
import dev.shapeline.line.web.Ports;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Serves the {@link Functions} over TCP, under any unit id. */
final class ModbusServer implements AutoCloseable {
    private final EventLoopGroup network = new NioEventLoopGroup(1, new DefaultThreadFactory("modbus", true));
    private final ModbusTcpServer server;

    /** Starts listening, or throws with a message that names the address. */
    ModbusServer(String host, int port, Functions functions) {
        int chosen = Ports.requireFree("Modbus", host, port);
        server = new Answering(
                NettyTcpServerTransport.create(transport -> {
                    transport.bindAddress = host;
                    transport.port = chosen;
                    transport.eventLoopGroup = network;
                    // No request blocks, and one that is served where it is read cannot pile up.
                    transport.executor = network;
                    transport.pipelineCustomizer = pipeline -> pipeline.addFirst(new Backpressure());
                    transport.bootstrapCustomizer =
                            bootstrap -> bootstrap.childOption(ChannelOption.SO_KEEPALIVE, true);
                }),
                functions);
        try {
            server.start();
        } catch (ExecutionException | InterruptedException e) {
            close();
            throw new IllegalStateException(
                    "cannot listen on " + Ports.address(host, chosen) + " for Modbus: " + e.getMessage(), e);
        }
        LoggerFactory.getLogger(ModbusServer.class).info("Modbus TCP is at {}", Ports.address(host, chosen));
    }

    @Override
    public void close() {
        network.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    /** The library closes the connection on a request that it cannot decode, where the standard asks for an exception. */
    private static final class Answering extends ModbusTcpServer {
        Answering(ModbusTcpServerTransport transport, Functions functions) {
            super(new ModbusServerConfig.Builder().build(), transport, functions);
        }

        @Override
        protected ModbusTcpFrame handleModbusTcpFrame(ModbusTcpFrame frame, ModbusTcpRequestContext context)
                throws Exception {
            ByteBuffer request = frame.pdu();
            int function = request.hasRemaining() ? Byte.toUnsignedInt(request.get(request.position())) : 0;
            if (!Functions.SERVED.contains(function)) {
                return refusal(frame, function, ExceptionCode.ILLEGAL_FUNCTION);
            }
            try {
                return super.handleModbusTcpFrame(frame, context);
            } catch (BufferUnderflowException cutShort) {
                return refusal(frame, function, ExceptionCode.ILLEGAL_DATA_VALUE);
            }
        }

        private static ModbusTcpFrame refusal(ModbusTcpFrame request, int function, ExceptionCode code) {
            byte[] reply = {(byte) (function | 0x80), (byte) code.getCode()};
            MbapHeader asked = request.header();
            return new ModbusTcpFrame(
                    new MbapHeader(asked.transactionId(), 0, reply.length + 1, asked.unitId()), ByteBuffer.wrap(reply));
        }
    }

    /** Reads no more requests of a client that does not read the replies, which would pile up. */
    private static final class Backpressure extends ChannelInboundHandlerAdapter {
        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            context.channel().config().setAutoRead(context.channel().isWritable());
        }
    }
}
