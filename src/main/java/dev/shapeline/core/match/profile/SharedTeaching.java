package dev.shapeline.core.match.profile;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.inspect.Fellows;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.line.plant.link.Link;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries what one sample was taught, such as its measures, to the others of its label, by the profile's own fit. For
 * profiles that do not lay all samples on each other.
 */
public final class SharedTeaching {
    /** Samples that are tried for one entry. */
    private static final int MOST_TRIED = 16;

    /** A profile's fit of one entry, as a query, to another. */
    public interface Laying {
        Inspection lay(Workpiece entry, Template sample);
    }

    private final Map<String, List<Specimen>> teachers;
    private final Laying laying;

    public SharedTeaching(List<Specimen> entries, Laying laying) {
        this.laying = laying;
        teachers = entries.stream()
                .filter(entry -> hasAnyToShare(entry.shape().teaching()))
                .collect(Collectors.groupingBy(Specimen::label));
    }

    public Fellows fellowsOf(Specimen entry) {
        List<Specimen> samples = teachers.get(entry.label());
        return samples == null ? Fellows.NONE : new Teachers(samples, entry, laying);
    }

    private static boolean hasAnyToShare(Teaching taught) {
        return !taught.measures().isEmpty() || !taught.zones().isEmpty() || taught.pickPoint() != null;
    }

    private record Teachers(List<Specimen> samples, Specimen entry, Laying laying) implements Fellows {
        private record Laid(Specimen sample, Inspection fit) {
            Link link() {
                return new Link(sample, fit.map());
            }
        }

        @Override
        public @Nullable Link first(Predicate<Teaching> taught) {
            return laid(taught)
                    .filter(one -> one.fit.holesAgree() && one.fit.recognisable())
                    .findFirst()
                    .map(Laid::link)
                    .orElse(null);
        }

        /** Shapes that vary have no sharp line between forms. So the nearest counts whatever its form, and no part goes ungauged. */
        @Override
        public @Nullable Link measured() {
            return laid(taught -> !taught.measures().isEmpty())
                    .min(Comparator.comparingDouble(one -> one.fit.rms))
                    .map(Laid::link)
                    .orElse(null);
        }

        private Stream<Laid> laid(Predicate<Teaching> taught) {
            if (taught.test(entry.shape().teaching())) {
                return Stream.empty();
            }
            return samples.stream()
                    .filter(sample -> taught.test(sample.shape().teaching()))
                    .limit(MOST_TRIED)
                    .map(sample -> new Laid(sample, laying.lay(new Workpiece(entry), Template.plain(sample))));
        }
    }
}
