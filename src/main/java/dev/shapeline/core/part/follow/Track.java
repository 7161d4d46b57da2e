package dev.shapeline.core.part.follow;

import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.follow.Glimpse.Thing;
import org.jspecify.annotations.Nullable;

/** What is taken for one part, while it is in view. */
final class Track {
    /** What is unseen for more frames than this may have been picked, so only its very likeness is taken for it. */
    static final int BLINK = 3;

    /** A thing has moved when it is further than this from where it was first seen, in pixels. */
    private static final double STIRRED = 1.5;

    /** Its latest whole silhouette, or failing one its latest piece. */
    Blob blob;

    /** Where the centre of that is by now. */
    Shift at;

    /** Where it was first seen. */
    Shift origin;

    /** How far it has gone since, until that shows the way it came. */
    Shift travel = Shift.NONE;

    @Nullable
    Shift cameTowards;

    Pace pace = Pace.UNKNOWN;
    Views views = new Views();
    Part.@Nullable Seen source;

    /** The sides of the field that it came in by. */
    int enteredBy;

    /** Frames since it was last seen, and how far the belt has gone in them. */
    int missed;

    double unseenTravel;

    /** How far the belt has gone while it stayed where it was first seen. */
    double slipped;

    boolean whole;
    boolean recognised;
    boolean moved;

    /** Whether it may be no part, but a speck on the glass: small, unknown, and never seen to move. */
    boolean suspect;

    /** How many parts had left when it came: it is none of those that left later. */
    long departedBefore = Long.MAX_VALUE;

    /** Whether it has been held against the parts that have left. */
    boolean introduced;

    /** Whether it was decided before it left and came back. */
    boolean returned;

    /** Whether it has a flaw, although the part that it came back as was good. */
    boolean impostor;

    boolean doubted;
    boolean decided;

    /** For a store, which fills in the fields. */
    @SuppressWarnings("NullAway.Init")
    private Track() {}

    Track(Blob first, int enteredBy) {
        blob = first;
        at = first.centre();
        origin = first.centre();
        this.enteredBy = enteredBy;
    }

    boolean mayBe(Blob other) {
        return other.resembles(blob.area()) && (missed <= BLINK || other.repeats(blob));
    }

    boolean mayOverlap() {
        return missed <= BLINK && !suspect;
    }

    /** Whether this is it, unknown as it is, still where it was first seen. */
    boolean staysAs(Thing thing) {
        Blob other = thing.blob();
        return !moved
                && !recognised
                && thing.answer().label() == null
                && !thing.touching()
                && origin.distance(other.centre()) <= STIRRED
                && Math.max(other.area(), blob.area()) < 2 * Math.min(other.area(), blob.area());
    }

    void carry(Shift move) {
        at = at.plus(move);
        if (cameTowards == null) {
            travel = travel.plus(move);
            cameTowards = travel.length() > 2 * STIRRED ? travel : null;
        }
        unseenTravel += move.length();
        missed++;
    }

    /** It is there, though not by itself. */
    void covered() {
        missed = 0;
        unseenTravel = 0;
    }

    /** {@code move} is the belt's over so many {@code frames}, by which it has been carried. */
    void see(Thing thing, Shift move, long frames) {
        Blob now = thing.blob();
        if (whole && thing.whole() && missed == 1) {
            pace = pace.then(now.centre().minus(at).plus(move).times(1.0 / frames));
        }
        covered();
        blob = now;
        at = now.centre();
        whole = thing.whole();
        recognised |= thing.answer().label() != null || thing.touching();
        moved |= origin.distance(at) > STIRRED;
        suspect &= !moved && !recognised;
    }

    /** Makes it a part of its own, which must not keep another's bin. */
    void reopen() {
        impostor = false;
        returned = false;
        decided = false;
        doubted = true;
        introduced = true;
        views = new Views();
    }

    /** Takes over from a track that has proved to be the same part. */
    void absorb(Track other) {
        decided |= other.decided;
        doubted |= other.doubted;
        enteredBy |= other.enteredBy;
    }

    /** How far along a direction its foremost point is. */
    double front(Shift heading) {
        return at.dot(heading)
                + blob.outline().stream().mapToDouble(heading::dot).max().orElse(0);
    }

    Field box() {
        return Field.around(blob, at);
    }

    /** The move that would take it to another silhouette, by the edges that neither has lost to the frame. */
    Shift moveOfEdges(Blob other, Shift expected) {
        Shift centres = other.centre().minus(at);
        return new Shift(
                moveAlong(0, other, centres.x(), expected.x()), moveAlong(1, other, centres.y(), expected.y()));
    }

    private double moveAlong(int side, Blob other, double centres, double expected) {
        int cut = blob.clipped() | other.clipped();
        double front = centres + other.reach(side) - blob.reach(side);
        double back = centres - other.reach(side + 2) + blob.reach(side + 2);
        boolean frontCut = (cut & 1 << side) != 0;
        boolean backCut = (cut & 4 << side) != 0;
        if (frontCut || backCut) {
            return frontCut && backCut ? expected : frontCut ? back : front;
        }
        // A piece also widens as more of it comes in, so the move lies between those of its edges.
        return Math.max(Math.min(front, back), Math.min(Math.max(front, back), expected));
    }
}
