package dev.shapeline.study.evaluate;

/** A headline rate of an evaluation. */
public enum Figure {
    /** Of all labelled parts, those MATCHED to another label than their own. It includes the strangers accepted. */
    WRONG_BIN("wrongBin", "Wrong bin"),
    /** Of the parts whose label is taught, those with any verdict but MATCHED. */
    FALSE_REJECT("falseReject", "False rejects"),
    /** Of the parts whose label is not taught, those MATCHED. */
    STRANGERS_ACCEPTED("strangersAccepted", "Strangers accepted"),
    /** Of the parts whose label is taught, those whose first candidate has it, whatever the verdict. */
    ACCURACY("accuracy", "First candidate right");

    final String key;
    final String title;

    Figure(String key, String title) {
        this.key = key;
        this.title = title;
    }
}
