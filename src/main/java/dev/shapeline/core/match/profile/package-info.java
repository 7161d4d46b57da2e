/** What a profile must do, and how its proposal becomes a verdict. */
package dev.shapeline.core.match.profile;
