/** A Modbus TCP server, from which a PLC takes results one by one. docs/plant.md has the register map. */
package dev.shapeline.line.plant.modbus;
