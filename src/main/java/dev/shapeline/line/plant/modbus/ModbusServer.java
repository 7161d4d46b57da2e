package dev.shapeline.line.plant.modbus;

import com.digitalpetri.modbus.ExceptionCode;
import com.digitalpetri.modbus.exceptions.ModbusResponseException;
import com.digitalpetri.modbus.pdu.ModbusRequestPdu;
import com.digitalpetri.modbus.pdu.ReadHoldingRegistersRequest;
import com.digitalpetri.modbus.pdu.ReadHoldingRegistersResponse;
import com.digitalpetri.modbus.pdu.ReadInputRegistersRequest;
import com.digitalpetri.modbus.pdu.ReadInputRegistersResponse;
import com.digitalpetri.modbus.pdu.WriteMultipleRegistersRequest;
import com.digitalpetri.modbus.pdu.WriteMultipleRegistersResponse;
import com.digitalpetri.modbus.pdu.WriteSingleRegisterRequest;
import com.digitalpetri.modbus.pdu.WriteSingleRegisterResponse;
import com.digitalpetri.modbus.server.ModbusRequestContext;
import com.digitalpetri.modbus.server.ModbusServices;
import com.digitalpetri.modbus.server.ModbusTcpServer;
import com.digitalpetri.modbus.tcp.server.NettyTcpServerTransport;
import dev.shapeline.line.web.Ports;
import dev.shapeline.support.Bytes;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Serves a {@link ModbusLink} over TCP, under any unit id. */
final class ModbusServer implements AutoCloseable {
    private final EventLoopGroup network = new NioEventLoopGroup(1, new DefaultThreadFactory("modbus", true));
    private final ModbusTcpServer server;

    /** Starts listening, or throws with a message that names the address. */
    ModbusServer(String host, int port, ModbusLink link) {
        int chosen = Ports.requireFree("Modbus", host, port);
        server = ModbusTcpServer.create(
                NettyTcpServerTransport.create(transport -> {
                    transport.bindAddress = host;
                    transport.port = chosen;
                    transport.eventLoopGroup = network;
                    // No request blocks, and one that is served where it is read cannot pile up.
                    transport.executor = network;
                    transport.bootstrapCustomizer =
                            bootstrap -> bootstrap.childOption(ChannelOption.SO_KEEPALIVE, true);
                }),
                new Functions(link));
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

    private record Functions(ModbusLink link) implements ModbusServices {
        @Override
        public ReadInputRegistersResponse readInputRegisters(
                ModbusRequestContext context, int unit, ReadInputRegistersRequest request)
                throws ModbusResponseException {
            return new ReadInputRegistersResponse(read(request, link.inputs(), request.address(), request.quantity()));
        }

        @Override
        public ReadHoldingRegistersResponse readHoldingRegisters(
                ModbusRequestContext context, int unit, ReadHoldingRegistersRequest request)
                throws ModbusResponseException {
            return new ReadHoldingRegistersResponse(
                    read(request, link.holding(), request.address(), request.quantity()));
        }

        @Override
        public WriteSingleRegisterResponse writeSingleRegister(
                ModbusRequestContext context, int unit, WriteSingleRegisterRequest request)
                throws ModbusResponseException {
            write(request, request.address(), 1, ByteBuffer.allocate(2).putShort(0, (short) request.value()));
            return new WriteSingleRegisterResponse(request.address(), request.value());
        }

        @Override
        public WriteMultipleRegistersResponse writeMultipleRegisters(
                ModbusRequestContext context, int unit, WriteMultipleRegistersRequest request)
                throws ModbusResponseException {
            write(request, request.address(), request.quantity(), ByteBuffer.wrap(request.values()));
            return new WriteMultipleRegistersResponse(request.address(), request.quantity());
        }

        private static byte[] read(ModbusRequestPdu request, ByteBuffer all, int address, int quantity)
                throws ModbusResponseException {
            requireWithin(request, address, quantity, all.capacity() / 2);
            return Bytes.of(all.slice(2 * address, 2 * quantity));
        }

        private void write(ModbusRequestPdu request, int address, int quantity, ByteBuffer values)
                throws ModbusResponseException {
            requireWithin(
                    request, address, values.remaining() == 2 * quantity ? quantity : 0, ModbusLink.HOLDING_COUNT);
            for (int i = 0; i < quantity; i++) {
                Optional<ExceptionCode> refusal = link.write(address + i, Short.toUnsignedInt(values.getShort()));
                if (refusal.isPresent()) {
                    throw new ModbusResponseException(
                            request.getFunctionCode(), refusal.get().getCode());
                }
            }
        }

        private static void requireWithin(ModbusRequestPdu request, int address, int quantity, int count)
                throws ModbusResponseException {
            if (quantity < 1 || address + quantity > count) {
                ExceptionCode code =
                        quantity < 1 ? ExceptionCode.ILLEGAL_DATA_VALUE : ExceptionCode.ILLEGAL_DATA_ADDRESS;
                throw new ModbusResponseException(request.getFunctionCode(), code.getCode());
            }
        }
    }
}
