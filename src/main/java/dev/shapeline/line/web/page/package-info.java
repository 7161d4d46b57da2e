/** The operator's page. */
package dev.shapeline.line.web.page;
