/** An OPC UA server, from which a PLC takes results one by one or as events. docs/reference/links.md has its nodes. */
package dev.shapeline.line.plant.opcua;
