package dev.shapeline.line.plant.modbus;

import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.plant.link.Link;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.line.plant.plc.PlcResults;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import java.util.List;
import java.util.Optional;

/** The line's results and state, as the registers of a Modbus TCP server. */
public final class ModbusLink implements Link {
    private final PlcResults results;
    private final ModbusServer server;

    /** Starts listening, or throws with a message that names the address. */
    public ModbusLink(LineClient line, LinkMeters meters, Service service) {
        Settings settings = line.cluster().settings();
        Registers registers = new Registers(
                settings.has(Setting.MODBUS_CAMERAS)
                        ? List.of(settings.text(Setting.MODBUS_CAMERAS).split("\\s*,\\s*", -1))
                        : List.of());
        results = new PlcResults(
                new PlcResults.Options(
                        "modbus",
                        "Modbus",
                        settings.number(Setting.MODBUS_QUEUE),
                        settings.isOn(Setting.MODBUS_CHANGEOVER)),
                line.cluster(),
                service,
                meters);
        try {
            server = new ModbusServer(
                    settings.text(Setting.MODBUS_HOST),
                    settings.number(Setting.MODBUS_PORT),
                    new Functions(results, registers));
        } catch (RuntimeException e) {
            results.close();
            throw e;
        }
    }

    @Override
    public Optional<String> trouble() {
        return results.trouble();
    }

    @Override
    public void close() {
        server.close();
        results.close();
    }
}
