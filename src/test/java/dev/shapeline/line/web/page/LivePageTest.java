package dev.shapeline.line.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LivePageTest {
    private static final Shape SHAPE = Shape.of("q", null, Ring.of(0, 0, 40, 0, 0, 30));

    @Test
    void countsFromManyThreadsAddUp() {
        LivePage page = new LivePage();
        IntStream.range(0, 40_000).parallel().forEach(i -> {
            Answer answer = i % 4 == 0
                    ? Answer.refusal("q", Verdict.UNKNOWN, Cause.UNUSABLE, "why")
                    : matched("label-" + i % 4);
            page.answered(StagedLine.event(answer, SHAPE), SHAPE, null, i);
        });

        ObjectNode state = state(page);
        page.counts().describe(state);

        assertThat(state.at("/verdicts/MATCHED").asInt()).isEqualTo(30_000);
        assertThat(state.at("/verdicts/UNKNOWN").asInt()).isEqualTo(10_000);
        assertThat(state.path("labels").findValuesAsText("matched")).containsExactly("10000", "10000", "10000");
        assertThat(state.path("latest")).hasSize(LivePage.LATEST);
        assertThat(state.path("rejects")).hasSize(LivePage.REJECTS);
    }

    @Test
    void aPartIsDrawnOnlyForABrowserThatLacksIt() {
        LivePage page = new LivePage();
        page.answered(StagedLine.event(matched("old"), SHAPE), SHAPE, null, 1);
        String old = state(page).at("/latest/0").asText();
        page.answered(StagedLine.event(matched("new"), SHAPE), SHAPE, null, 1);

        JsonNode state = state(page, old);

        assertThat(state.at("/latest/1").asText()).isEqualTo(old);
        assertThat(state.path("parts").findValuesAsText("label")).containsExactly("new");
    }

    @Test
    void viewsCountOnlyAsTheirPartAndShowAsTheLatestFrame() {
        LivePage page = new LivePage();
        List<Part.Seen> seen = new ArrayList<>();
        for (int frame = 0; frame < 3; frame++) {
            Shape contour = SHAPE.withFrame(new ImageSize(100, 50))
                    .withCapture(Capture.NONE.inFrame(frame, null).asPart(1, 1));
            page.answered(
                    new MatchEvent(matched("a"), contour.capture(), new Source("t", 0, frame), 1, "", "belt")
                            .asViewOf("belt"),
                    contour,
                    null,
                    1);
            seen.add(Part.Seen.of("belt", 0, frame, matched("a")));
        }
        assertThat(state(page).path("latest")).isEmpty();

        page.decided(
                MatchEvent.of(
                        new Joined(matched("a"), Capture.NONE, new Part(3, null, seen, null), seen.get(0), 0),
                        "t",
                        1,
                        ""),
                1);

        ObjectNode state = state(page);
        page.counts().describe(state);
        page.frames(state.putArray("shown"));
        assertThat(state.at("/verdicts/MATCHED").asInt()).isOne();
        assertThat(state.path("parts").findValuesAsText("picture"))
                .singleElement()
                .asString()
                .contains("view 1", "view 3");
        assertThat(state.at("/shown/0/occasion").asText()).isEqualTo("frame 2");
        assertThat(state.at("/shown/0/picture").asText()).contains("class=\"part\"");
    }

    @Test
    void endlessLabelsTakeBoundedMemoryAndSpareTheBusyOne() {
        BinCounts counts = new BinCounts();
        for (int i = 0; i < 100_000; i++) {
            counts.add(matched(i % 10 == 0 ? "busy" : "once-" + i), i);
        }
        ObjectNode state = node();

        counts.since(0).describe(state);

        assertThat(counts.labelsHeld()).isLessThanOrEqualTo(BinCounts.LABELS);
        assertThat(state.path("labels")).hasSize(AnswerTotals.SHOWN);
        assertThat(state.at("/labels/0/matched").asInt()).isEqualTo(10_000);
        assertThat(state.at("/others/matched").asInt()).isEqualTo(90_000 - (AnswerTotals.SHOWN - 1));
    }

    @Test
    void latencyAndThroughputCoverTheLastMinuteOnly() {
        RecentLoad pulse = new RecentLoad();
        pulse.add(38, Long.MAX_VALUE, true);
        pulse.add(39, -5, true);
        IntStream.rangeClosed(1, 1000).forEach(millis -> pulse.add(100, 1000L * millis, millis <= 7));
        ObjectNode state = node();

        pulse.describe(101, state);

        assertThat(state.path("seconds")).hasSize(RecentLoad.SECONDS);
        assertThat(state.findValuesAsText("parts")).endsWith("0", "1000").containsOnly("0", "1000");
        assertThat(state.findValuesAsText("rejects")).endsWith("7");
        assertThat(state.path("p50").asDouble()).isCloseTo(500, withinPercentage(5));
        assertThat(state.path("p99").asDouble()).isCloseTo(990, withinPercentage(5));
    }

    @Test
    void aClockThatIsAheadCountsItsPartsAndGivesNoLatency() {
        RecentLoad load = new RecentLoad();
        load.add(0, -5_000_000, false);
        ObjectNode state = node();
        load.describe(1, state);
        assertThat(state.at("/seconds/0/parts").asInt()).isEqualTo(1);
        assertThat(state.path("aheadMs").asInt()).isEqualTo(5_000);
        assertThat(state.has("p50")).isFalse();
    }

    @Test
    void aHugeGalleryIsSearchedAndSentAPageAtATime() {
        Silhouette silhouette = Silhouette.of(SHAPE);
        List<Specimen> entries = IntStream.range(0, 100_000)
                .mapToObj(i -> new Specimen(
                        SHAPE.withId("Part-" + i), silhouette, Profile.PARTS.descriptor(), new double[0], Double.NaN))
                .toList();
        GalleryPages shelf =
                new GalleryPages(3, new Gallery(entries, null), (one, tile) -> GalleryPages.entry(one.shape(), tile));
        ObjectNode all = node();
        ObjectNode found = node();

        shelf.search("", -1, all);
        shelf.search(" pART-999", Integer.MAX_VALUE, found);

        assertThat(all.path("entries")).hasSize(GalleryPages.PAGE);
        assertThat(found.path("found").asInt()).isEqualTo(111);
        assertThat(found.findValuesAsText("id")).containsExactly("Part-99997", "Part-99998", "Part-99999");
    }

    @Test
    void aSearchFindsAnAccentHoweverItIsEncoded() {
        Specimen entry = new Specimen(
                SHAPE.withId("Tu\u0308lle").withLabel("x"),
                Silhouette.of(SHAPE),
                Profile.PARTS.descriptor(),
                new double[0],
                Double.NaN);
        ObjectNode found = node();

        new GalleryPages(1, new Gallery(List.of(entry), null), (one, tile) -> GalleryPages.entry(one.shape(), tile))
                .search("T\u00dcLLE", 0, found);

        assertThat(found.path("found").asInt()).isEqualTo(1);
    }

    private static Answer matched(String label) {
        return new Answer("q", Verdict.MATCHED, label, null, null, List.of(), null, null, Answer.ALGORITHM);
    }

    private static ObjectNode state(LivePage page, String... have) {
        ObjectNode state = node();
        page.describe(List.of(have), state);
        return state;
    }

    private static ObjectNode node() {
        return JsonNodeFactory.instance.objectNode();
    }
}
