/** Results in forms for people and programs. */
package dev.shapeline.render;
