package dev.shapeline.core.part.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.follow.SimulatedBelt.Item;
import dev.shapeline.core.part.follow.SimulatedBelt.Kind;
import dev.shapeline.line.event.StoredFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random belts: their heading, parts, speed, stops, reversals, dropped frames, touching parts and specks come from a seed. */
class BeltPropertiesTest {
    private static final int TRIES = 25;

    /** Two lanes, of which one is a row of washers that differ in nothing but their flaws. */
    private static SimulatedBelt loaded(SplittableRandom random, double pitch, boolean rowAlone) {
        double heading = random.nextInt(4) * 90 + (random.nextBoolean() ? 0 : random.nextDouble(-12, 12));
        SimulatedBelt belt = new SimulatedBelt(heading, random.nextLong());
        for (int i = 0; i < 10; i++) {
            spoil(belt.add(Kind.WASHER, 380 + i * pitch, -55), random);
        }
        for (double behind = 390; behind < 380 + 10 * pitch && !rowAlone; behind += random.nextDouble(90, 300)) {
            Item item = belt.add(
                    List.of(Kind.values()).get(random.nextInt(Kind.values().length)),
                    behind,
                    random.nextDouble(30, 70));
            item.stranger = random.nextInt(8) == 0;
            spoil(item, random);
        }
        belt.encoder = random.nextInt(3) == 0 ? random.nextDouble(2, 10) : 0;
        return belt;
    }

    private static void spoil(Item item, SplittableRandom random) {
        if (random.nextInt(4) == 0) {
            item.flaw = frame -> true;
            item.flawKind = random.nextBoolean() ? Flaw.Kind.EXTRA_MATERIAL : Flaw.Kind.MISSING_MATERIAL;
        }
    }

    /** Changes speed by ramps, stands, runs back, and loses frames. No move is longer than {@code most}. */
    private static void drive(SimulatedBelt belt, SplittableRandom random, double most) {
        double speed = random.nextDouble(0.2, 1) * most;
        for (int event = 0; event < 9; event++) {
            int roll = random.nextInt(6);
            double next =
                    roll == 0 ? 0 : roll == 1 ? -random.nextDouble(0.3, 1) * most : random.nextDouble(0.2, 1) * most;
            for (int i = 1; i <= 5; i++) {
                belt.step(speed + (next - speed) * i / 5);
            }
            speed = next;
            belt.run(random.nextInt(3, 14), speed);
            if (random.nextBoolean()) {
                belt.skip(random.nextInt(1, 3), speed);
            } else if (3 * Math.abs(speed) < most) {
                belt.step(3 * speed);
            }
            belt.run(3, speed);
        }
        for (int i = 1; i <= 5; i++) {
            belt.step(speed + (most - speed) * i / 5);
        }
        belt.runOut(most);
    }

    private static void noWrongBin(SimulatedBelt belt) {
        for (Item item : belt.items) {
            List<Followed> given = item.decisions.stream()
                    .filter(one -> one.answer().bin() != 0)
                    .toList();
            assertThat(given).as(item.toString()).hasSizeLessThanOrEqualTo(item.good() ? 1 : 0);
            given.forEach(
                    one -> assertThat(one.answer().label()).as(item.toString()).isEqualTo(item.kind.name()));
        }
        assertThat(belt.decisions.stream().map(one -> one.capture().trigger()))
                .containsExactlyElementsOf(LongStream.rangeClosed(1, belt.decisions.size())
                        .mapToObj(String::valueOf)
                        .toList());
    }

    private static void eachOnce(SimulatedBelt belt) {
        noWrongBin(belt);
        belt.items.forEach(
                item -> assertThat(item.decisions.size()).as(item.toString()).isEqualTo(1));
        assertThat(belt.decisions.stream().map(Followed::source)).doesNotHaveDuplicates();
    }

    @Property(tries = TRIES, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyPartIsDecidedOnceAndRightly(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double pitch = random.nextDouble(70, 160);
        SimulatedBelt belt = loaded(random, pitch, random.nextInt(3) == 0);

        drive(belt, random, pitch / 4);

        eachOnce(belt);
        belt.items.stream()
                .filter(Item::good)
                .forEach(item -> assertThat(item.verdicts()).as(item.toString()).containsExactly(Verdict.MATCHED));
    }

    @Property(tries = TRIES, seed = "2", shrinking = ShrinkingMode.OFF)
    void aSpeckOnTheGlassIsNoPartAndNoFlaw(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SimulatedBelt belt = loaded(random, 110, true);
        belt.specks.add(belt.place(random.nextDouble(-130, 130), -55 + random.nextDouble(-31, 31)));
        belt.specksTraced = random.nextBoolean();

        drive(belt, random, random.nextDouble(8, 24));

        eachOnce(belt);
        // A part that goes back out by the way it came may have had the speck on its edge in most of its few views.
        assertThat(belt.items.stream()
                        .filter(item -> item.good() && !item.verdicts().contains(Verdict.MATCHED)))
                .hasSizeLessThanOrEqualTo(1);
        assertThat(belt.follower.troubles())
                .hasSizeGreaterThanOrEqualTo(
                        belt.items.stream()
                                                .filter(item -> item.good() && item.specked)
                                                .count()
                                        > 2
                                ? 1
                                : 0)
                .allMatch(trouble -> trouble.contains("speck"));
    }

    @Property(tries = TRIES, seed = "3", shrinking = ShrinkingMode.OFF)
    void partsThatTouchAreEachDecidedAndGetNoBin(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SimulatedBelt belt = new SimulatedBelt(random.nextInt(4) * 90, seed);
        for (int i = 0; i < 4; i++) {
            double angle = random.nextDouble(2 * Math.PI);
            belt.add(Kind.WASHER, 420 + 290 * i, 0);
            belt.add(Kind.NUT, 420 + 290 * i + 54 * Math.cos(angle), 54 * Math.sin(angle));
        }
        Item alone = belt.add(Kind.CLAMP, 565, 0);

        drive(belt, random, random.nextDouble(8, 24));

        belt.items.forEach(item -> assertThat(item.verdicts())
                .as(item.toString())
                .containsExactly(item.equals(alone) ? Verdict.MATCHED : Verdict.UNKNOWN));
    }

    /** Here the belt jumps by up to two pitches at a time, so that parts must be lost, but none may get a wrong bin. */
    @Property(tries = TRIES, seed = "4", shrinking = ShrinkingMode.OFF)
    void aRowThatCannotBeFollowedGivesNoWrongBin(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double pitch = random.nextDouble(66, 110);
        SimulatedBelt belt = loaded(random, pitch, true);
        double speed = random.nextDouble(0.1, 0.45) * pitch;

        while (belt.travel < 10 * pitch) {
            belt.run(random.nextInt(4, 12), speed);
            switch (random.nextInt(3)) {
                case 0 -> belt.step(random.nextInt(2, 5) * speed);
                case 1 -> belt.skip(random.nextInt(1, 30), random.nextDouble(0, 1) * speed);
                default -> belt.run(random.nextInt(1, 5), 0);
            }
        }
        belt.runOut(speed);

        noWrongBin(belt);
    }

    @Property(tries = 2, seed = "5", shrinking = ShrinkingMode.OFF)
    void aFollowerThatIsStoredAfterEveryContourDecidesTheSame(@ForAll long seed) {
        List<List<Followed>> runs = List.of(false, true).stream()
                .map(stored -> {
                    SplittableRandom random = new SplittableRandom(seed);
                    SimulatedBelt belt = loaded(random, 120, false);
                    belt.specks.add(belt.place(0, -30));
                    belt.stored = follower -> {
                        byte[] state = stored ? StoredFormat.write(follower) : new byte[0];
                        assertThat(state.length).isLessThan(64 << 10);
                        return stored ? StoredFormat.read(state, Follower.class) : follower;
                    };
                    drive(belt, random, 28);
                    return belt.decisions;
                })
                .toList();

        assertThat(runs.get(1)).isNotEmpty().isEqualTo(runs.get(0));
    }
}
