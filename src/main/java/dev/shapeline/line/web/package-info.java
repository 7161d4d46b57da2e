/** The HTTP server, probes and metrics. */
package dev.shapeline.line.web;
