/** The second topology, which watches the answers, and what the page and the commands read of it. */
package dev.shapeline.line.watch;
