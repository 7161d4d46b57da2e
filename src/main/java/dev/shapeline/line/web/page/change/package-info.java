/** Changes to a line's gallery that are tried on its recent parts before they are published. No HTTP. */
package dev.shapeline.line.web.page.change;
