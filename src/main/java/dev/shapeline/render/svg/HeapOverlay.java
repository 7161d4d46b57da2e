package dev.shapeline.render.svg;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.answer.Member;
import java.util.List;

/** The picture of a heap: the heap in grey, and on it each member's seen edge, pick point and name in a colour of its own. */
final class HeapOverlay {
    private HeapOverlay() {}

    static Svg of(List<Ring> clump, List<Member> members, int side, Similarity view) {
        Svg svg = new Svg(side, side)
                .rings(
                        clump.stream().map(ring -> ring.moved(view)).toList(),
                        "class",
                        "query",
                        "fill",
                        Palette.MUTED,
                        "fill-opacity",
                        0.35,
                        "stroke",
                        Palette.MUTED);
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            List<Point> seen = member.fit().correspondences().stream()
                    .map(link -> view.apply(new Point(link.queryX(), link.queryY())))
                    .toList();
            for (Point at : seen) {
                svg.circle(at.x(), at.y(), 3, "class", "member", "fill", Palette.series(i));
            }
            if (member.fit().pickPoint() != null) {
                Overlay.pick(svg, view.apply(member.fit().pickPoint()));
            }
            String name = (i + 1) + " " + Markup.name(requireNonNullElse(member.label(), "?"), 20);
            svg.text(
                    seen.stream().mapToDouble(Point::x).average().orElse(0),
                    seen.stream().mapToDouble(Point::y).average().orElse(0) - 10,
                    name,
                    "font-size",
                    13,
                    "font-weight",
                    600,
                    "text-anchor",
                    "middle",
                    "fill",
                    Palette.of(member.verdict()));
        }
        return svg;
    }
}
