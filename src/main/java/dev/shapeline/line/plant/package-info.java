/** HTTP, MQTT, Modbus and OPC UA, as producers and consumers of the topics: nothing here runs on a stream thread. */
package dev.shapeline.line.plant;
