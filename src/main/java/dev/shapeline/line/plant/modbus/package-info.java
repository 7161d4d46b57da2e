/** A Modbus TCP server, from which a PLC takes results one by one in registers. docs/reference/registers.md has their map. */
package dev.shapeline.line.plant.modbus;
