package dev.shapeline.line.web;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.UnsupportedMediaTypeResponse;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps out the requests that another site's page can make a browser send to a server on this machine. */
public final class OtherSites {
    /** No site can make one of these its own name: localhost, and addresses in figures. */
    private static final Pattern NOBODYS = Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");

    /** The types that a browser posts to another site without asking it first. */
    private static final Pattern OF_FORMS =
            Pattern.compile("(?i)\\s*(text/plain|application/x-www-form-urlencoded|multipart/form-data)");

    private static final String ANY = "*";

    private OtherSites() {}

    /**
     * Refuses a request under a name that is not this server's. A site that points its own name at this machine could otherwise
     * read the replies. The names of a server on the network cannot be known, so it takes any unless some are stated.
     *
     * @param host what the server listens on
     * @param stated further names, between commas
     */
    static Handler byName(String host, String stated) {
        Set<String> names = Stream.of((host + "," + stated).split(",", -1))
                .map(OtherSites::name)
                .collect(Collectors.toSet());
        boolean any = names.contains(ANY) || (stated.isBlank() && !Ports.isLoopback(host));
        return request -> {
            String asked = name(requireNonNullElse(request.header(Header.HOST), host));
            if (!any && !names.contains(asked) && !NOBODYS.matcher(asked).matches()) {
                throw new ForbiddenResponse(
                        "this server does not go by that name: use its address, or add the name to http.allowed.hosts");
            }
        };
    }

    /** Refuses whatever a page or a form has sent, for a server that has neither a page nor a password. */
    public static void requireProgram(Context request) {
        if (request.header(Header.ORIGIN) != null) {
            throw new ForbiddenResponse("requests from web pages are refused");
        }
        if (request.method().equals(HandlerType.POST)
                && OF_FORMS.matcher(requireNonNullElse(request.contentType(), ""))
                        .lookingAt()) {
            throw new UnsupportedMediaTypeResponse("send the header Content-Type: application/json");
        }
    }

    /** Without a port, and without the dot that may end a full name. */
    private static String name(String authority) {
        return authority.strip().toLowerCase(Locale.ROOT).replaceFirst("\\.?(:\\d*)?$", "");
    }
}
