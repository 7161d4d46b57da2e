package dev.shapeline.line.plant.modbus;

import com.digitalpetri.modbus.ExceptionCode;
import com.digitalpetri.modbus.exceptions.ModbusResponseException;
import com.digitalpetri.modbus.pdu.ModbusRequestPdu;
import com.digitalpetri.modbus.pdu.ReadHoldingRegistersRequest;
import com.digitalpetri.modbus.pdu.ReadHoldingRegistersResponse;
import com.digitalpetri.modbus.pdu.ReadInputRegistersRequest;
import com.digitalpetri.modbus.pdu.ReadInputRegistersResponse;
import com.digitalpetri.modbus.pdu.ReadWriteMultipleRegistersRequest;
import com.digitalpetri.modbus.pdu.ReadWriteMultipleRegistersResponse;
import com.digitalpetri.modbus.pdu.WriteMultipleRegistersRequest;
import com.digitalpetri.modbus.pdu.WriteMultipleRegistersResponse;
import com.digitalpetri.modbus.pdu.WriteSingleRegisterRequest;
import com.digitalpetri.modbus.pdu.WriteSingleRegisterResponse;
import com.digitalpetri.modbus.server.ModbusRequestContext;
import com.digitalpetri.modbus.server.ModbusRequestContext.ModbusTcpRequestContext;
import com.digitalpetri.modbus.server.ModbusServices;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.plant.plc.Changeover;
import dev.shapeline.line.plant.plc.Plc;
import dev.shapeline.line.plant.plc.PlcResults;
import dev.shapeline.support.Bytes;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The Modbus functions that are served, for each PLC on its own queue. */
record Functions(PlcResults results, Registers registers) implements ModbusServices {
    static final Set<Integer> SERVED = Set.of(3, 4, 6, 16, 23);

    /** The holding registers from 0. */
    private static final List<Plc.Write> WRITES =
            List.of(Plc.Write.ACKNOWLEDGE, Plc.Write.CLEAR_OVERRUN, Plc.Write.RECIPE);

    /** The holding register from which the input registers are repeated. */
    private static final int INPUTS = 100;

    @Override
    public ReadInputRegistersResponse readInputRegisters(
            ModbusRequestContext context, int unit, ReadInputRegistersRequest request) throws ModbusResponseException {
        requireWithin(request, request.address(), request.quantity(), Registers.COUNT);
        return new ReadInputRegistersResponse(inputs(plc(context, request), request.address(), request.quantity()));
    }

    @Override
    public ReadHoldingRegistersResponse readHoldingRegisters(
            ModbusRequestContext context, int unit, ReadHoldingRegistersRequest request)
            throws ModbusResponseException {
        requireHolding(request, request.address(), request.quantity());
        return new ReadHoldingRegistersResponse(holding(plc(context, request), request.address(), request.quantity()));
    }

    @Override
    public WriteSingleRegisterResponse writeSingleRegister(
            ModbusRequestContext context, int unit, WriteSingleRegisterRequest request) throws ModbusResponseException {
        byte[] value = ByteBuffer.allocate(2).putShort((short) request.value()).array();
        write(plc(context, request), request, request.address(), 1, value);
        return new WriteSingleRegisterResponse(request.address(), request.value());
    }

    @Override
    public WriteMultipleRegistersResponse writeMultipleRegisters(
            ModbusRequestContext context, int unit, WriteMultipleRegistersRequest request)
            throws ModbusResponseException {
        write(plc(context, request), request, request.address(), request.quantity(), request.values());
        return new WriteMultipleRegistersResponse(request.address(), request.quantity());
    }

    /** The write comes first, so one request acknowledges a result and reads the next. */
    @Override
    public ReadWriteMultipleRegistersResponse readWriteMultipleRegisters(
            ModbusRequestContext context, int unit, ReadWriteMultipleRegistersRequest request)
            throws ModbusResponseException {
        requireHolding(request, request.readAddress(), request.readQuantity());
        Plc plc = plc(context, request);
        write(plc, request, request.writeAddress(), request.writeQuantity(), request.values());
        return new ReadWriteMultipleRegistersResponse(holding(plc, request.readAddress(), request.readQuantity()));
    }

    private Plc plc(ModbusRequestContext context, ModbusRequestPdu request) throws ModbusResponseException {
        InetSocketAddress remote = (InetSocketAddress) ((ModbusTcpRequestContext) context).remoteAddress();
        return results.from(remote.getAddress().getHostAddress())
                .orElseThrow(() -> refusal(request, ExceptionCode.SLAVE_DEVICE_BUSY));
    }

    private byte[] inputs(Plc plc, int address, int quantity) {
        Plc.View queue = plc.view(System.currentTimeMillis());
        Decision result = queue.result();
        if (result != null && address <= Registers.BIN && Registers.BIN < address + quantity) {
            results.shown(plc, queue.sequence(), Registers.asShown(result));
        }
        return Bytes.of(registers.of(results.line(), queue).slice(2 * address, 2 * quantity));
    }

    private byte[] holding(Plc plc, int address, int quantity) {
        if (address >= INPUTS) {
            return inputs(plc, address - INPUTS, quantity);
        }
        ByteBuffer out = ByteBuffer.allocate(2 * quantity);
        WRITES.subList(address, address + quantity).forEach(what -> out.putShort((short) plc.lastWritten(what)));
        return out.array();
    }

    private void write(Plc plc, ModbusRequestPdu request, int address, int quantity, byte[] bytes)
            throws ModbusResponseException {
        requireWithin(request, address, bytes.length == 2 * quantity ? quantity : 0, WRITES.size());
        ByteBuffer values = ByteBuffer.wrap(bytes);
        for (Plc.Write what : WRITES.subList(address, address + quantity)) {
            Optional<Changeover.Refusal> refusal = results.write(plc, what, values.getChar());
            if (refusal.isPresent()) {
                throw refusal(
                        request,
                        switch (refusal.get()) {
                            case NOT_ALLOWED -> ExceptionCode.ILLEGAL_DATA_ADDRESS;
                            case UNKNOWN_NUMBER -> ExceptionCode.ILLEGAL_DATA_VALUE;
                            case BUSY -> ExceptionCode.SLAVE_DEVICE_BUSY;
                        });
            }
        }
    }

    private static void requireHolding(ModbusRequestPdu request, int address, int quantity)
            throws ModbusResponseException {
        requireWithin(request, address, quantity, address >= INPUTS ? INPUTS + Registers.COUNT : WRITES.size());
    }

    private static void requireWithin(ModbusRequestPdu request, int address, int quantity, int count)
            throws ModbusResponseException {
        if (quantity < 1 || address + quantity > count) {
            throw refusal(
                    request, quantity < 1 ? ExceptionCode.ILLEGAL_DATA_VALUE : ExceptionCode.ILLEGAL_DATA_ADDRESS);
        }
    }

    private static ModbusResponseException refusal(ModbusRequestPdu request, ExceptionCode code) {
        return new ModbusResponseException(request.getFunctionCode(), code.getCode());
    }
}
