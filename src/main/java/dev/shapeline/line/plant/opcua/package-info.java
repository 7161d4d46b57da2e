/** An OPC UA server, from which a PLC takes results one by one or as events. docs/guide/opc-ua.md has its nodes. */
package dev.shapeline.line.plant.opcua;
