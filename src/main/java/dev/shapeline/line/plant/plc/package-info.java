/** What Modbus and OPC UA share: a queue of results for each PLC, the heartbeat, and changeover. */
package dev.shapeline.line.plant.plc;
