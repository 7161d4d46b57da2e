/** Reports as single HTML files, in one style. */
package dev.shapeline.render.html;
