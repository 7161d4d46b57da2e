/** What commands, the page and the plant do with a line: change its gallery, send parts and read outcomes. */
package dev.shapeline.line.client;
