package dev.shapeline.core.match.answer;

/** A gallery entry and its distance from the query, whose meaning depends on the profile. Smaller is nearer. */
public record Candidate(String entryId, String label, double distance) {}
